BEGIN TRANSACTION;
CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    user_id BIGINT,
    time DOUBLE PRECISION NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL
);
INSERT INTO "audit" VALUES(117903347272543700,NULL,1.79906230579495429993e+09,'publish','Bread');
INSERT INTO "audit" VALUES(117903347272897734,NULL,1.79906230579949188239e+09,'publish','counted');
INSERT INTO "audit" VALUES(117903347282477603,900,1.79906230594698882097e+09,'upload','colds.mkb');
INSERT INTO "audit" VALUES(117903347556210435,900,1.79906231012266564373e+09,'publish','Colds');
INSERT INTO "audit" VALUES(117903347567151285,900,1.79906231028915023807e+09,'upload','colds.mkb');
INSERT INTO "audit" VALUES(117903347791218614,900,1.79906231370868802069e+09,'publish','Colds');
INSERT INTO "audit" VALUES(117903347798055889,900,1.7990623138133261204e+09,'roll back','#1 Colds');
INSERT INTO "audit" VALUES(117903347799140764,900,1.79906231382910346988e+09,'upload','colds.mkb');
INSERT INTO "audit" VALUES(117903348057527839,900,1.7990623177720079422e+09,'publish','Colds');
INSERT INTO "audit" VALUES(117903348066009636,900,1.79906231790106511114e+09,'upload','kettle.yaml');
INSERT INTO "audit" VALUES(117903348189095724,900,1.79906231977926468852e+09,'publish','Kettle');
INSERT INTO "audit" VALUES(117903348194914041,900,1.7990623198682215213e+09,'unlist','Kettle');
INSERT INTO "audit" VALUES(117903348200704814,900,1.79906231995701169964e+09,'upload','washer.csv');
INSERT INTO "audit" VALUES(117903348391014511,900,1.79906232286015892035e+09,'publish','washer');
INSERT INTO "audit" VALUES(117903348401021601,900,1.79906232301312947268e+09,'upload','dryer.csv');
CREATE TABLE consultations (
    id INTEGER PRIMARY KEY,
    user_id BIGINT NOT NULL,
    kb BIGINT,
    version BIGINT NOT NULL,
    revision INTEGER NOT NULL,
    state TEXT NOT NULL,
    updated DOUBLE PRECISION NOT NULL,
    answers INTEGER NOT NULL,
    question TEXT,
    leader TEXT,
    outcome TEXT
);
INSERT INTO "consultations" VALUES(117903347556529452,1,117903347556197301,117903347555891197,4,'{"moves":[["3",-5],["1",5],["2",5]],"ask_until":0,"detours":[],"ended":false,"picked":null}',1.79906231015173292161e+09,3,NULL,'Flu','Flu');
INSERT INTO "consultations" VALUES(117903347558890831,2,117903347556197301,117903347555891197,6,'{"moves":[["3",5],["2",null],["1",-5],["Measles"]],"ask_until":0,"detours":[[3,[["3",5],["2",null],["1",5]],0]],"ended":false,"picked":null}',1.79906231024779415133e+09,3,NULL,NULL,NULL);
INSERT INTO "consultations" VALUES(117903347565260622,3,117903347556197301,117903347555891197,1,'{"moves":[["3",5]],"ask_until":0,"detours":[],"ended":false,"picked":null}',1.79906231027578353883e+09,1,'2',NULL,NULL);
INSERT INTO "consultations" VALUES(117903347791655699,4,117903347556197301,117903347761156852,3,'{"moves":[["2",5],["1",-5]],"ask_until":0,"detours":[],"ended":false,"picked":null}',1.7990623137713017464e+09,2,NULL,'Measles','Flu');
INSERT INTO "consultations" VALUES(117903348058784939,5,117903347556197301,117903348025045843,4,'{"moves":[["1",-5],["3",5],["2",3]],"ask_until":0,"detours":[],"ended":false,"picked":"1"}',1.79906231788364243508e+09,3,'1',NULL,NULL);
INSERT INTO "consultations" VALUES(117903348190121345,6,117903348189095723,117903348187733037,2,'{"moves":[["sound","A hiss"]],"ask_until":0,"detours":[],"ended":true,"picked":null}',1.79906231983472323417e+09,1,NULL,'Scale',NULL);
INSERT INTO "consultations" VALUES(117903348195861008,7,117903348189095723,117903348187733037,1,'{"moves":[["sound","A rumble"]],"ask_until":0,"detours":[],"ended":false,"picked":null}',1.79906231989592623713e+09,1,'minutes',NULL,NULL);
INSERT INTO "consultations" VALUES(117903348197429436,8,117903348189095723,117903348187733037,3,'{"moves":[["sound","A rumble"],["minutes",6.0]],"ask_until":0,"detours":[],"ended":true,"picked":null}',1.79906231994369673722e+09,2,NULL,'Scale',NULL);
INSERT INTO "consultations" VALUES(117903348392252530,9,117903348391014510,117903348389428379,2,'{"moves":[["Heat",21.0]],"ask_until":4,"detours":[[1,[["Heat",21.0]],0]],"ended":false,"picked":null}',1.79906232292769455907e+09,1,'Leaks',NULL,NULL);
INSERT INTO "consultations" VALUES(117903348396407822,10,117903347272543699,117903347272345288,1,'{"moves":[["warmth",15.0]],"ask_until":0,"detours":[],"ended":false,"picked":null}',1.79906232296393918989e+09,1,NULL,NULL,NULL);
INSERT INTO "consultations" VALUES(117903348398833341,11,117903347272897733,117903347272874938,0,'{"moves":[],"ask_until":0,"detours":[],"ended":false,"picked":null}',1.79906232298221254351e+09,0,'Leaks',NULL,NULL);
INSERT INTO "consultations" VALUES(117903348399863212,12,117903347556197301,117903348025045843,1,'{"moves":[["1",5]],"ask_until":0,"detours":[],"ended":false,"picked":null}',1.79906232576270914079e+09,1,'2',NULL,NULL);
INSERT INTO "consultations" VALUES(117903348579646738,900,NULL,117903348578644709,0,'{"moves":[],"ask_until":0,"detours":[],"ended":false,"picked":null}',1.79906232574105143543e+09,0,'Leaks',NULL,NULL);
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY,
    user_id BIGINT NOT NULL,
    created DOUBLE PRECISION NOT NULL,
    state TEXT NOT NULL,
    version BIGINT,
    data BYTEA NOT NULL
);
INSERT INTO "drafts" VALUES(117903348400890862,900,1.79906232301311659813e+09,'{"id":117903348400890862,"name":"dryer.csv","revision":2,"settings":{"leave_out":"Colour"},"current":{"title":"dryer","model":"exclusive","price":"information","stop":"stable","scale":"five"},"own":{"title":"dryer","model":"exclusive","price":"information","stop":"stable","scale":"five"},"version":117903348578644709,"target":null,"blocked":false,"report":"<b>How I understood it</b>\n• I will find Fault (Hose, Bearing, Heater) by asking about Leaks, Noisy.\n• Each row is a past case, and I learn from them.\n• Only 6 of the 18 rows are distinct: the others repeat them.\n• Left out at your request: Colour.\n• Sample questions: “Leaks?” (yes or no); “Noisy?” (yes or no)\n• “dryer”: read as CSV. Hypotheses: 3. Questions: 2.\n• Model: exclusive (exactly one hypothesis holds).\n\n<b>Dry run</b>\n• Tried on 18 of your cases, each kept out of the learning.\n• With careful answers: the right one leads in 0%, after 1.3 questions on average.\n• With 10% of answers wrong: the right one leads in 0%, after 1.3 questions on average.\n• Even with careful answers, 33% of consultations end without a winner.\n• It states 78% confidence on average, which is more than it earns.\n• Always guessing “Hose” would be right in 33%.\n• Most confused: “Hose” taken for “Heater” (6); “Bearing” taken for “Heater” (6); “Heater” taken for “Hose” (6).","alternatives":[["Find “Leaks”",{"leave_out":"Colour","outcome":"Leaks"}],["Each row describes one result",{"leave_out":"Colour","layout":"matrix"}],["Find “Colour”",{"leave_out":"Colour","outcome":"Colour"}],["Find “Noisy”",{"leave_out":"Colour","outcome":"Noisy"}]],"omissions":[["Leaks",{"leave_out":"Colour; Leaks"}],["Noisy",{"leave_out":"Colour; Noisy"}]]}',117903348578644709,X'4C65616B732C4E6F6973792C436F6C6F75722C4661756C740A7965732C6E6F2C7265642C486F73650A6E6F2C7965732C626C75652C42656172696E670A6E6F2C6E6F2C7265642C4865617465720A7965732C6E6F2C626C75652C486F73650A6E6F2C7965732C626C75652C42656172696E670A6E6F2C6E6F2C7265642C4865617465720A7965732C6E6F2C626C75652C486F73650A6E6F2C7965732C626C75652C42656172696E670A6E6F2C6E6F2C7265642C4865617465720A7965732C6E6F2C626C75652C486F73650A6E6F2C7965732C7265642C42656172696E670A6E6F2C6E6F2C7265642C4865617465720A7965732C6E6F2C626C75652C486F73650A6E6F2C7965732C626C75652C42656172696E670A6E6F2C6E6F2C626C75652C4865617465720A7965732C6E6F2C7265642C486F73650A6E6F2C7965732C626C75652C42656172696E670A6E6F2C6E6F2C7265642C486561746572');
CREATE TABLE facts (
    name TEXT PRIMARY KEY
);
INSERT INTO "facts" VALUES('stocked');
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY,
    received DOUBLE PRECISION NOT NULL,
    chat BIGINT,
    event TEXT,
    reply TEXT
);
INSERT INTO "inbox" VALUES(1000,1.79906230589537620544e+09,NULL,NULL,NULL);
INSERT INTO "inbox" VALUES(1001,1.79906230849399662021e+09,NULL,NULL,NULL);
INSERT INTO "inbox" VALUES(1002,1.79906230850483226779e+09,NULL,NULL,NULL);
INSERT INTO "inbox" VALUES(1066,1.79906232575202322003e+09,12,'{"id":1066,"chat":12,"kind":"tap","time":1799062325.7520087,"language":"en","text":"answer:117903348399863212:0:0","message":79,"handle":"query86","date":0,"size":0}','{"screen":{"text":"<b>Colds</b> · question 2\n\nHeadache?","buttons":[[["Yes","answer:117903348399863212:1:0",""],["No","answer:117903348399863212:1:1",""]],[["Probably","answer:117903348399863212:1:2",""],["Probably not","answer:117903348399863212:1:3",""]],[["Don''t know","answer:117903348399863212:1:4",""]],[["Back","back:117903348399863212:1",""],["Why ask?","why_ask:117903348399863212:1",""],["Finish","finish:117903348399863212:1",""]]],"picture":"","expects":"answer:117903348399863212:1"},"message":79,"toast":"","made":1799062325.762792}');
INSERT INTO "inbox" VALUES(1067,1.79906232645281243323e+09,12,'{"id":1067,"chat":12,"kind":"text","time":1799062326.452793,"language":"en","text":"/history","message":87,"handle":"","date":1799062326,"size":0}',NULL);
CREATE TABLE kbs (
    id INTEGER PRIMARY KEY,
    slug TEXT NOT NULL UNIQUE,
    secret TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    version BIGINT NOT NULL,
    published INTEGER NOT NULL,
    listed INTEGER NOT NULL
);
INSERT INTO "kbs" VALUES(117903347272543699,'bread','xnk89p8mChjyjrV8sOK5jQ','Bread',117903347272345288,1,1);
INSERT INTO "kbs" VALUES(117903347272897733,'counted','92qNOOx_gHXEcoY61KPTjw','counted',117903347272874938,1,1);
INSERT INTO "kbs" VALUES(117903347556197301,'colds','ezimzuKqSKJG0OJx7eN4jA','Colds',117903348025045843,1,1);
INSERT INTO "kbs" VALUES(117903348189095723,'kettle','b-lV_TDg8YVXbQHH15OvPg','Kettle',117903348187733037,1,0);
INSERT INTO "kbs" VALUES(117903348391014510,'washer','hTFqf_I9nLNjsjwEq52-6g','washer',117903348389428379,1,1);
CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    language TEXT NOT NULL DEFAULT '',
    consultation BIGINT,
    expects TEXT NOT NULL DEFAULT '',
    message BIGINT NOT NULL DEFAULT 0,
    shown DOUBLE PRECISION NOT NULL DEFAULT 0,
    shown_date BIGINT NOT NULL DEFAULT 0
);
INSERT INTO "users" VALUES(1,'',117903347556529452,'',8,1.7990623101550023556e+09,1799062310);
INSERT INTO "users" VALUES(2,'',117903347558890831,'',14,1.79906231025099468232e+09,1799062310);
INSERT INTO "users" VALUES(3,'',117903347565260622,'answer:117903347565260622:1',23,1.79906231027900195126e+09,1799062310);
INSERT INTO "users" VALUES(4,'',117903347791655699,'',29,1.79906231377262878414e+09,1799062313);
INSERT INTO "users" VALUES(5,'',117903348058784939,'answer:117903348058784939:4',41,1.79906231788699769971e+09,1799062317);
INSERT INTO "users" VALUES(6,'',117903348190121345,'',51,1.79906231983899807932e+09,1799062319);
INSERT INTO "users" VALUES(7,'',117903348195861008,'answer:117903348195861008:1',57,1.79906231989897823328e+09,1799062319);
INSERT INTO "users" VALUES(8,'',117903348197429436,'',60,1.79906231994697785375e+09,1799062319);
INSERT INTO "users" VALUES(9,'',117903348392252530,'answer:117903348392252530:2',70,1.79906232293495678895e+09,1799062322);
INSERT INTO "users" VALUES(10,'',117903348396407822,'',74,1.79906232296699619297e+09,1799062322);
INSERT INTO "users" VALUES(11,'',117903348398833341,'answer:117903348398833341:0',77,1.79906232298331117628e+09,1799062322);
INSERT INTO "users" VALUES(12,'',117903348399863212,'answer:117903348399863212:0',79,1.79906232299898695943e+09,1799062322);
INSERT INTO "users" VALUES(900,'',117903348579646738,'answer:117903348579646738:0',85,1.79906232574701046948e+09,1799062325);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    kb BIGINT,
    number INTEGER,
    title TEXT NOT NULL,
    created DOUBLE PRECISION NOT NULL,
    source TEXT,
    body TEXT NOT NULL,
    file BYTEA
);
INSERT INTO "versions" VALUES(117903347272345288,117903347272543699,1,'Bread',1.79906230579499411582e+09,NULL,'{"title":"Bread","model":"rules","stop":"all","estimate":{"name":"Days left","unit":"days"},"questions":{"warmth":{"text":"How warm is the bin?","values":[5.0,25.0,1e+200,1e+300],"weight":2.0}},"hypotheses":{"Short":{"utility":2.0},"Long":{"utility":10.0}},"rules":[{"if":{"warmth":["5"]},"then":{"Long":1.0},"weight":1e+300},{"if":{"warmth":["25"]},"then":{"Short":1.0},"weight":3e+300},{"if":{"warmth":["1e300"]},"then":{"Short":1.0},"weight":3e+300}]}',NULL);
INSERT INTO "versions" VALUES(117903347272874938,117903347272897733,1,'counted',1.7990623057995495796e+09,NULL,'{"title":"counted","model":"exclusive","price":"naylor","questions":{"Leaks":{"text":"Leaks?","name":"Leaks"},"Noisy":{"text":"Noisy?","name":"Noisy"},"Colour":{"text":"Colour?","name":"Colour","choices":["red","blue"]}},"hypotheses":{"Hose":{"prior":0.3333333333333333,"evidence":{"Leaks":[0.9838709677419355],"Noisy":[0.01612903225806452],"Colour":{"red":[0.5],"blue":[0.5]}}},"Bearing":{"prior":0.3333333333333333,"evidence":{"Leaks":[0.01612903225806452],"Noisy":[0.9838709677419355],"Colour":{"red":[0.17741935483870971],"blue":[0.8225806451612904]}}},"Heater":{"prior":0.3333333333333333,"evidence":{"Leaks":[0.01612903225806452],"Noisy":[0.01612903225806452],"Colour":{"red":[0.6612903225806451],"blue":[0.33870967741935487]}}}},"cases":[]}',NULL);
INSERT INTO "versions" VALUES(117903347449238749,NULL,NULL,'Colds',1.79906230849019551278e+09,NULL,'{"title":"Colds","description":"","questions":{"1":{"text":"Fever?"},"2":{"text":"Cough?"},"3":{"text":"Rash?"}},"hypotheses":{"Flu":{"prior":0.3,"evidence":{"1":[0.9,0.3],"2":[0.8,0.3],"3":[0.1,0.3]}},"Measles":{"prior":0.2,"evidence":{"1":[0.8,0.4],"2":[0.3,0.5],"3":[0.9,0.05]}}}}',NULL);
INSERT INTO "versions" VALUES(117903347555891197,117903347556197301,1,'Colds',1.79906231011721658707e+09,'["colds.mkb",{"title":"Colds","model":"independent","price":"information","stop":"stable","scale":"five"},{"stop":"all"}]','{"title":"Colds","description":"","stop":"all","questions":{"1":{"text":"Fever?"},"2":{"text":"Cough?"},"3":{"text":"Rash?"}},"hypotheses":{"Flu":{"prior":0.3,"evidence":{"1":[0.9,0.3],"2":[0.8,0.3],"3":[0.1,0.3]}},"Measles":{"prior":0.2,"evidence":{"1":[0.8,0.4],"2":[0.3,0.5],"3":[0.9,0.05]}}}}',X'436F6C64730A0A5175657374696F6E733A0A46657665723F0A436F7567683F0A526173683F0A0A466C752C302E332C312C302E392C302E332C322C302E382C302E332C332C302E312C302E330A4D6561736C65732C302E322C312C302E382C302E342C322C302E332C302E352C332C302E392C302E30350A');
INSERT INTO "versions" VALUES(117903347761156852,117903347556197301,2,'Colds',1.79906231325097608567e+09,'["colds.mkb",{"title":"Colds","model":"independent","price":"information","stop":"stable","scale":"five"},{"stop":"all"}]','{"title":"Colds","description":"","stop":"all","questions":{"1":{"text":"Fever?"},"2":{"text":"Rash?"}},"hypotheses":{"Flu":{"prior":0.3,"evidence":{"1":[0.9,0.3],"2":[0.1,0.3]}},"Measles":{"prior":0.2,"evidence":{"1":[0.8,0.4],"2":[0.9,0.05]}}}}',X'436F6C64730A0A5175657374696F6E733A0A46657665723F0A526173683F0A0A466C752C302E332C312C302E392C302E332C322C302E312C302E330A4D6561736C65732C302E322C312C302E382C302E342C322C302E392C302E30350A');
INSERT INTO "versions" VALUES(117903348025045843,117903347556197301,3,'Colds',1.79906231727653908736e+09,'["colds.mkb",{"title":"Colds","model":"independent","price":"information","stop":"stable","scale":"five"},{"stop":"all"}]','{"title":"Colds","description":"","stop":"all","questions":{"1":{"text":"Rash?"},"2":{"text":"Headache?"},"3":{"text":"Fever?"}},"hypotheses":{"Flu":{"prior":0.3,"evidence":{"3":[0.9,0.3],"1":[0.1,0.3],"2":[0.7,0.2]}},"Measles":{"prior":0.2,"evidence":{"3":[0.8,0.4],"1":[0.9,0.05]}}}}',X'436F6C64730A0A5175657374696F6E733A0A526173683F0A48656164616368653F0A46657665723F0A0A466C752C302E332C332C302E392C302E332C312C302E312C302E332C322C302E372C302E320A4D6561736C65732C302E322C332C302E382C302E342C312C302E392C302E30350A');
INSERT INTO "versions" VALUES(117903348187733037,117903348189095723,1,'Kettle',1.7990623197594053745e+09,'["kettle.yaml",{"title":"Kettle","model":"exclusive","price":"information","stop":"all","scale":"eleven"},{}]','{"title":"Kettle","model":"exclusive","stop":"all","scale":"eleven","questions":{"sound":{"text":"What do you hear?","choices":["Nothing","A hiss","A rumble"],"first":true},"minutes":{"text":"How long does it take?","values":[2.0,5.0,10.0],"unit":"min","range":[0.0,1e+308],"first":true,"red_flags":{"30..1e308":"Unplug it."}},"lamp":{"text":"Is the lamp lit?","background":0.2}},"hypotheses":{"Scale":{"prior":3e+200,"advice":"Boil some vinegar.","evidence":{"sound":{"A rumble":[0.8],"A hiss":[0.15]},"minutes":{"between":[4.0,1e+308]},"lamp":[0.95]}},"Fuse":{"prior":1e+200,"evidence":{"sound":{"Nothing":[0.95]},"minutes":{"between":[9.0,1e+300]},"lamp":[0.02]}}},"tests":[{"answers":{"sound":"A rumble"},"expect":"Scale"}]}',X'7469746C653A204B6574746C650A6D6F64656C3A206578636C75736976650A73746F703A20616C6C0A7363616C653A20656C6576656E0A7175657374696F6E733A0A2020736F756E643A207B746578743A20225768617420646F20796F7520686561723F222C2063686F696365733A205B4E6F7468696E672C204120686973732C20412072756D626C655D2C2066697273743A20747275657D0A20206D696E757465733A207B746578743A2022486F77206C6F6E6720646F65732069742074616B653F222C2076616C7565733A205B322C20352C2031305D2C2072616E67653A205B302C2031653330385D2C20756E69743A206D696E2C2066697273743A20747275652C207265645F666C6167733A207B2233302E2E3165333038223A20556E706C75672069742E7D7D0A20206C616D703A207B746578743A2022497320746865206C616D70206C69743F222C206261636B67726F756E643A20302E327D0A6879706F7468657365733A0A20205363616C653A207B7072696F723A2033653230302C206164766963653A20426F696C20736F6D652076696E656761722E2C2065766964656E63653A207B736F756E643A207B412072756D626C653A20302E382C204120686973733A20302E31357D2C206D696E757465733A207B6265747765656E3A205B342C2031653330385D7D2C206C616D703A20302E39357D7D0A2020467573653A207B7072696F723A2031653230302C2065766964656E63653A207B736F756E643A207B4E6F7468696E673A20302E39357D2C206D696E757465733A207B6265747765656E3A205B392C2031653330305D7D2C206C616D703A20302E30327D7D0A74657374733A0A20202D207B616E73776572733A207B736F756E643A20412072756D626C657D2C206578706563743A205363616C657D0A');
INSERT INTO "versions" VALUES(117903348294711744,NULL,NULL,'washer',1.79906232139160871504e+09,NULL,'{"title":"washer","model":"rules","answer_error":0.001,"sharpness":26.2,"learnt":true,"questions":{"Leaks":{"text":"Leaks?","name":"Leaks","weight":1.0},"Noisy":{"text":"Noisy?","name":"Noisy","weight":1.0},"Colour":{"text":"Colour?","name":"Colour","choices":["red","blue"],"weight":1.0},"Heat":{"text":"Heat?","name":"Heat","values":[21.0,38.0,55.0],"range":[0.0,120.0],"weight":1.0}},"hypotheses":{"Hose":{},"Bearing":{},"Heater":{}},"cases":[["yes","no","red","24.5","Hose"],["no","yes","red","35.1","Bearing"],["no","no","red","54.7","Heater"],["yes","no","blue","23.4","Hose"],["no","yes","blue","38.6","Bearing"],["no","no","red","53.8","Heater"],["yes","no","blue","22.8","Hose"],["no","yes","blue","36.2","Bearing"],["no","no","red","53.8","Heater"],["yes","no","blue","24.6","Hose"],["no","yes","blue","39.2","Bearing"],["no","no","red","50.9","Heater"],["yes","no","blue","20.6","Hose"],["no","yes","blue","39.5","Bearing"],["no","no","blue","52.5","Heater"],["yes","no","red","21.5","Hose"],["no","yes","blue","39.2","Bearing"],["no","no","blue","52.9","Heater"]]}',NULL);
INSERT INTO "versions" VALUES(117903348389428379,117903348391014510,1,'washer',1.79906232283674955363e+09,'["washer.csv",{"title":"washer","model":"rules","price":"information","stop":"stable","scale":"five"},{"leave_out":"Colour"}]','{"title":"washer","model":"rules","answer_error":0.001,"sharpness":15.1,"learnt":true,"questions":{"Leaks":{"text":"Leaks?","name":"Leaks","weight":1.0},"Noisy":{"text":"Noisy?","name":"Noisy","weight":1.0},"Heat":{"text":"Heat?","name":"Heat","values":[21.0,38.0,55.0],"range":[0.0,120.0],"weight":1.0}},"hypotheses":{"Hose":{},"Bearing":{},"Heater":{}},"cases":[["yes","no","24.5","Hose"],["no","yes","35.1","Bearing"],["no","no","54.7","Heater"],["yes","no","23.4","Hose"],["no","yes","38.6","Bearing"],["no","no","53.8","Heater"],["yes","no","22.8","Hose"],["no","yes","36.2","Bearing"],["no","no","53.8","Heater"],["yes","no","24.6","Hose"],["no","yes","39.2","Bearing"],["no","no","50.9","Heater"],["yes","no","20.6","Hose"],["no","yes","39.5","Bearing"],["no","no","52.5","Heater"],["yes","no","21.5","Hose"],["no","yes","39.2","Bearing"],["no","no","52.9","Heater"]]}',X'4C65616B732C4E6F6973792C436F6C6F75722C486561742C4661756C740A7965732C6E6F2C7265642C32342E352C486F73650A6E6F2C7965732C7265642C33352E312C42656172696E670A6E6F2C6E6F2C7265642C35342E372C4865617465720A7965732C6E6F2C626C75652C32332E342C486F73650A6E6F2C7965732C626C75652C33382E362C42656172696E670A6E6F2C6E6F2C7265642C35332E382C4865617465720A7965732C6E6F2C626C75652C32322E382C486F73650A6E6F2C7965732C626C75652C33362E322C42656172696E670A6E6F2C6E6F2C7265642C35332E382C4865617465720A7965732C6E6F2C626C75652C32342E362C486F73650A6E6F2C7965732C626C75652C33392E322C42656172696E670A6E6F2C6E6F2C7265642C35302E392C4865617465720A7965732C6E6F2C626C75652C32302E362C486F73650A6E6F2C7965732C626C75652C33392E352C42656172696E670A6E6F2C6E6F2C626C75652C35322E352C4865617465720A7965732C6E6F2C7265642C32312E352C486F73650A6E6F2C7965732C626C75652C33392E322C42656172696E670A6E6F2C6E6F2C626C75652C35322E392C486561746572');
INSERT INTO "versions" VALUES(117903348498479809,NULL,NULL,'dryer',1.79906232450038075444e+09,NULL,'{"title":"dryer","model":"exclusive","answer_error":0.03,"sharpness":1.0,"shrinkage":0.3,"learnt":true,"questions":{"Leaks":{"text":"Leaks?","name":"Leaks","weight":1.0},"Noisy":{"text":"Noisy?","name":"Noisy","weight":1.0},"Colour":{"text":"Colour?","name":"Colour","choices":["red","blue"],"weight":0.629}},"hypotheses":{"Hose":{},"Bearing":{},"Heater":{}},"cases":[["yes","no","red","Hose"],["no","yes","blue","Bearing"],["no","no","red","Heater"],["yes","no","blue","Hose"],["no","yes","blue","Bearing"],["no","no","red","Heater"],["yes","no","blue","Hose"],["no","yes","blue","Bearing"],["no","no","red","Heater"],["yes","no","blue","Hose"],["no","yes","red","Bearing"],["no","no","red","Heater"],["yes","no","blue","Hose"],["no","yes","blue","Bearing"],["no","no","blue","Heater"],["yes","no","red","Hose"],["no","yes","blue","Bearing"],["no","no","red","Heater"]]}',NULL);
INSERT INTO "versions" VALUES(117903348578644709,NULL,NULL,'dryer',1.79906232572353863715e+09,NULL,'{"title":"dryer","model":"exclusive","answer_error":0.03,"sharpness":1.0,"shrinkage":0.3,"learnt":true,"questions":{"Leaks":{"text":"Leaks?","name":"Leaks","weight":1.0},"Noisy":{"text":"Noisy?","name":"Noisy","weight":1.0}},"hypotheses":{"Hose":{},"Bearing":{},"Heater":{}},"cases":[["yes","no","Hose"],["no","yes","Bearing"],["no","no","Heater"],["yes","no","Hose"],["no","yes","Bearing"],["no","no","Heater"],["yes","no","Hose"],["no","yes","Bearing"],["no","no","Heater"],["yes","no","Hose"],["no","yes","Bearing"],["no","no","Heater"],["yes","no","Hose"],["no","yes","Bearing"],["no","no","Heater"],["yes","no","Hose"],["no","yes","Bearing"],["no","no","Heater"]]}',NULL);
CREATE INDEX inbox_pending ON inbox (chat) WHERE chat IS NOT NULL;
CREATE UNIQUE INDEX versions_of_kb ON versions (kb, number);
CREATE INDEX consultations_of_user ON consultations (user_id, id);
CREATE INDEX consultations_of_kb ON consultations (kb, id);
COMMIT;
PRAGMA user_version = 1;
PRAGMA application_id = 1282108530;
