title: Car won't start
description: For a petrol car that won't start, or starts and dies.
disclaimer: An illustration with model-estimated numbers. Ask a mechanic before you buy parts.
model: exclusive
answer_error: 0.02

questions:
  crank:
    name: At the turn of the key
    text: What happens when you turn the key or press Start?
    help: “Turns over” is the rhythmic whirring that an engine makes before it fires.
    choices: [Nothing at all, It only clicks, It turns over slowly, It turns over but won't fire, It starts and dies]
    first: true
  dim:
    name: Headlights dim
    text: Are the headlights weak, or do they fade when you try to start?
    help: Switch them on, face a wall and try again. Say yes if they don't light at all.
    background: 0.06
  dash: {name: Dashboard dark, text: "Does the dashboard stay dark or flicker with the ignition on?"}
  left_on:
    name: Left on or left standing
    text: Was a light left on, or has the car stood for over two weeks?
    background: 0.08
  old_battery:
    name: Old battery
    text: Is the battery more than four years old?
    help: Look for a date on its label, or in the service book.
    background: 0.3
  crust:
    name: Crusty or loose terminals
    text: Are the battery terminals crusty or loose?
    help: With the ignition off, look for white or blue powder, and try to twist each clamp by hand.
    background: 0.05
    cost: 1.5
  charge_light:
    name: Battery warning light
    text: Has the red battery light come on lately while you were driving?
  flat_again: {name: Flat again, text: "Has it needed a jump start already this month?", background: 0.03}
  clunk:
    name: Clunk or grinding
    text: Is there one loud clunk, or a grinding noise, from the engine?
    background: 0.02
  gear:
    name: Starts in neutral
    text: Does it respond if you try in neutral, or with the clutch pushed to the floor?
    help: Keep the handbrake on.
  key_light:
    name: Security light
    text: Does a key or padlock symbol flash on the dashboard?
    background: 0.02
  fob: {name: Remote unreliable, text: "Has the remote been failing to lock or unlock the doors?", background: 0.04}
  wheel: {name: Steering locked, text: "Are the steering wheel and the key both stuck?"}
  wiggle: {name: Key must be wiggled, text: "Does wiggling the key make the dashboard lights come and go?"}
  gauge:
    name: Fuel low
    text: Is the fuel gauge at or near empty?
    background: 0.06
    ask_if: &turning_over {crank: [It turns over but won't fire, It starts and dies, unknown]}
  no_hum:
    name: Fuel pump silent
    text: Is the back of the car silent when you first switch the ignition on?
    ask_if: *turning_over
    help: A working fuel pump hums for about two seconds. Listen with the radio off.
    background: 0.15
    cost: 1.5
  sputter: {name: Sputtering, text: "Did it sputter or lose power on its last trip?", background: 0.04, ask_if: *turning_over}
  refuelled: {name: Just refuelled, text: "Did the trouble begin just after filling up?", background: 0.02, ask_if: *turning_over}
  smell:
    name: Smell of petrol
    text: Can you smell petrol?
    background: 0.03
    red_flags:
      yes: Keep flames and cigarettes away. If petrol is dripping, stop trying, move away and call for help.
  short_run:
    name: Moved while cold
    text: Was it last run for only a few seconds, from cold?
    ask_if: *turning_over
    help: For example, to move it on the drive.
    background: 0.04
  misfire: {name: Rough running, text: "Has the engine been shaking or misfiring in recent weeks?", background: 0.05, ask_if: *turning_over}
  damp: {name: Damp weather, text: "Is it harder to start in damp weather?", background: 0.06, ask_if: *turning_over}
  hot: {name: Fails when hot, text: "Has it cut out when hot, then restarted after cooling?", background: 0.02, ask_if: *turning_over}
  fast:
    name: Spins too freely
    text: Does the engine spin faster and more smoothly than usual?
    ask_if: *turning_over
    help: It sounds like a sewing machine, without the usual beat.
    red_flags:
      yes: Stop trying to start it. If the timing belt has broken, each try can damage the engine further.
  sudden: {name: Died on the move, text: "Did the engine stop dead while you were driving?", background: 0.02}

hypotheses:
  Flat battery:
    prior: 30
    advice: Jump-start it, then drive for 30 minutes. Have the battery tested if it happens again.
    evidence:
      crank: {Nothing at all: 0.22, It only clicks: 0.42, It turns over slowly: 0.34}
      dim: 0.95
      dash: 0.5
      left_on: 0.55
      old_battery: 0.6
      flat_again: 0.15
  Corroded battery terminals:
    prior: 7
    advice: With the ignition off, undo the negative clamp and then the positive. Brush them clean, and refit them tightly in the reverse order.
    evidence:
      crank: {Nothing at all: 0.35, It only clicks: 0.43, It turns over slowly: 0.2}
      dim: 0.85
      dash: 0.6
      crust: 0.93
      old_battery: 0.5
  Alternator not charging:
    prior: 6
    advice: A jump start will take you only a few miles. Have the alternator and its belt checked.
    evidence:
      crank: {Nothing at all: 0.2, It only clicks: 0.35, It turns over slowly: 0.33, It starts and dies: 0.11}
      dim: 0.92
      dash: 0.5
      charge_light: 0.8
      flat_again: 0.7
      sudden: 0.2
  Starter motor:
    prior: 9
    advice: A jump start won't help. Have the starter and its relay tested.
    evidence:
      crank: {Nothing at all: 0.2, It only clicks: 0.68, It turns over slowly: 0.1}
      dim: 0.12
      clunk: 0.8
  Gear or clutch safety switch:
    prior: 3
    advice: Select Park or Neutral firmly, or press the clutch right down. If that works only sometimes, have the switch replaced.
    evidence:
      crank: {Nothing at all: 0.94}
      gear: 0.85
  Key not recognised:
    prior: 6
    advice: Try the spare key, or hold the remote against the Start button. Then change the remote's battery.
    evidence:
      crank: {Nothing at all: 0.55, It turns over but won't fire: 0.2, It starts and dies: 0.23}
      key_light: 0.9
      fob: 0.6
  Steering lock jammed:
    prior: 2
    advice: Rock the steering wheel from side to side while you turn the key gently.
    evidence:
      crank: {Nothing at all: 0.96}
      wheel: 0.97
      dash: 0.6
  Worn ignition switch:
    prior: 2
    advice: Take heavy things off the key ring and have the switch replaced soon, since it can also cut the engine on the road.
    evidence:
      crank: {Nothing at all: 0.78, It starts and dies: 0.17}
      wiggle: 0.8
      dash: 0.65
      sudden: 0.2
  Out of fuel:
    prior: 5
    advice: Add at least five litres. Switch the ignition on and off three times to prime the pump, then start.
    evidence:
      crank: {It turns over but won't fire: 0.7, It starts and dies: 0.28}
      gauge: 0.94
      sputter: 0.6
  Fuel pump:
    prior: 6
    advice: Check the fuel pump's fuse and relay, which the handbook locates. If they are sound, the pump needs a mechanic.
    evidence:
      crank: {It turns over but won't fire: 0.8, It starts and dies: 0.18}
      no_hum: 0.88
      sputter: 0.55
      sudden: 0.2
  Wrong or dirty fuel:
    prior: 2
    advice: Don't try again. Check the receipt, and have the tank drained.
    evidence:
      crank: {It turns over but won't fire: 0.5, It starts and dies: 0.48}
      refuelled: 0.93
      sputter: 0.75
      gauge: 0.01
  Flooded engine:
    prior: 4
    advice: Wait 20 minutes. Then hold the accelerator right down and turn the engine over for up to ten seconds.
    evidence:
      crank: {It turns over but won't fire: 0.9, It starts and dies: 0.08}
      smell: 0.8
      short_run: 0.7
      fast: 0.1
  Spark plugs or ignition coil:
    prior: 6
    advice: Have the plugs, leads and coils checked. Plugs are cheap, so begin there.
    evidence:
      crank: {It turns over but won't fire: 0.8, It starts and dies: 0.18}
      misfire: 0.8
      damp: 0.6
      smell: 0.3
      sputter: 0.35
  Crankshaft sensor:
    prior: 4
    advice: Let it cool and try again. Have the fault codes read before the next long trip.
    evidence:
      crank: {It turns over but won't fire: 0.88, It starts and dies: 0.1}
      hot: 0.75
      sudden: 0.5
  Broken timing belt:
    prior: 2
    advice: Don't try to start it again. Have it towed to a garage.
    evidence:
      crank: {It turns over but won't fire: 0.92}
      fast: 0.88
      sudden: 0.75
      clunk: 0.2

tests:
  - answers: {crank: It only clicks, dim: yes, left_on: yes}
    expect: Flat battery
  - answers: {crank: It only clicks, dim: no, clunk: yes}
    expect: Starter motor
  - answers: {crank: "It turns over but won't fire", gauge: yes}
    expect: Out of fuel
