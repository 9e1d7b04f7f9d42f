"""Who the operators are: inviting one, coming by an invitation, and removing one."""

from bot.chat import dates
from bot.chat.screen import Page, Screen, bold, button, join, lines, screen
from bot.store import audit, operators, users
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Turn
from kb.language import _

routes = Routes(operators_only=True)


def is_invitation(turn: Turn) -> bool:
    command = turn.event.text.lower().startswith(("/start ", "/start@"))
    return turn.event.kind == "text" and command and turn.argument.startswith(operators.PREFIX)


async def accept(turn: Turn) -> Screen:
    """Take an invitation from anyone. A used, an expired and a guessed one all get the same answer."""
    manage = [[button(_("All consultations"), "manage", 0)]]
    if turn.operator:
        return screen(_("You are an operator already, so I haven't used this invitation."), buttons=manage)
    if not await operators.is_open(turn.db, turn.argument):
        raise Refused(_("This invitation doesn't work: it may have been used, or have expired. Ask for a new one."))
    turn.changes += operators.accept(turn.user.id, turn.argument)
    turn.user = turn.user._replace(invited=True)
    await turn.refresh_menu()
    return screen(
        bold(_("You are now an operator.")),
        _("To add a consultation, send me its file. /template gives you one to start from."),
        buttons=manage,
    )


@routes.tap("operators")
async def show(turn: Turn, number: int) -> Screen:
    invited, configured = await operators.invited(turn.db), turn.services.operators
    page, unused = Page(await operators.everyone(turn.db, configured), number), await operators.count_open(turn.db)

    def line(user: int) -> str:
        how = _("set in LIKELIER_OPERATORS") if user in configured else dates.local(invited[user])
        return join(" · ", [str(user), how, _("you") if user == turn.user.id else ""])

    removable = [user for user in page.items if user not in configured]
    return screen(
        bold(_("Operators")),
        lines(*map(line, page.items)),
        _("Anyone can see their own number with /id."),
        buttons=[
            [button(_("Invite an operator"), "invite")],
            [button(_("Withdraw unused invitations ({count})").format(count=unused), "uninvite")] if unused else [],
            *([button(_("Remove {id}…").format(id=user), "ask_dismiss", user)] for user in removable),
            page.turners("operators"),
            [button(_("Back"), "manage", 0)],
        ],
    )


@routes.tap("invite")
async def invite(turn: Turn) -> Screen:
    payload, changes = operators.invite(turn.user.id)
    turn.changes += changes
    text = _(
        "Send this link to one person. Whoever opens it first, within {hours} hours, becomes an operator "
        "and can do all that you can."
    )
    return _noted(text.format(hours=operators.HOURS), turn.services.messenger.link(payload))


@routes.tap("uninvite")
async def withdraw(turn: Turn) -> Screen:
    turn.changes += [operators.withdraw_invitations(), audit.record(turn.user.id, "uninvite", "")]
    return _noted(_("No unused invitation works any more."))


@routes.tap("ask_dismiss")
async def ask_to_remove(turn: Turn, user: int) -> Screen:
    await _check_removable(turn, user)
    text = _("Give up being an operator?") if user == turn.user.id else _("Remove the operator {id}?").format(id=user)
    remove = button(_("Remove"), "dismiss", user, style="danger")
    return screen(text, _("Coming back takes a new invitation."), buttons=[[remove, button(_("Back"), "operators", 0)]])


@routes.tap("dismiss")
async def remove(turn: Turn, user: int) -> Screen:
    await _check_removable(turn, user)
    turn.changes += [*operators.remove(user), audit.record(turn.user.id, operators.REMOVAL, str(user))]
    await turn.services.messenger.set_menu(user, False, (await users.get(turn.db, user)).language)
    text = _("{id} is no longer an operator.").format(id=user)
    return screen(text) if user == turn.user.id else _noted(text)


async def _check_removable(turn: Turn, user: int) -> None:
    if user in turn.services.operators:
        raise Refused(_("This operator is set in LIKELIER_OPERATORS, and can only be removed there."))
    if user not in await operators.invited(turn.db):
        raise Refused(_("{id} is no longer an operator.").format(id=user))


def _noted(*paragraphs: str) -> Screen:
    return screen(*paragraphs, buttons=[[button(_("Operators"), "operators", 0)]])
