"""The words by which headers, sheets and cells are recognised. A header is only a hint: the cells have their say.

Each entry lists its synonyms in English, Russian and Chinese. The first of each is the one that the template uses.
"""

import re

from kb.language import CATALOGUES, of_files
from kb.text import fold

Vocabulary = dict[str, tuple[str, str, str]]

HEADERS: Vocabulary = {
    # What the bot finds. A fault is what it asks about, though, where a column gives its cause.
    "fault": (
        "fault|problem|failure|failure mode|defect|issue|trouble|malfunction",
        "неисправность|неисправности|проблема|проблемы|поломка|дефект|отказ",
        "故障|故障类型|缺陷",
    ),
    "cause": ("cause|root cause|reason", "причина|причины|причина неисправности", "原因|故障原因|病因|根因"),
    "hypothesis": (
        "hypothesis|hypotheses|disease|diagnosis|diagnoses|prognosis|illness|disorder|species|taxon|pest",
        "гипотеза|гипотезы|заболевание|заболевания|болезнь|болезни|диагноз|прогноз|вид|виды|таксон|вредитель",
        "假设|疾病|诊断|诊断结果|病名|病害|物种|种名|树种",
    ),
    "class": (
        "outcome|class|label|target|result|conclusion|decision|verdict|condition|truth|then",
        "исход|класс|результат|вывод|заключение|метка",
        "结果|类别|分类|标签|结论",
    ),
    "name": (
        "name|common name|latin name|scientific name|animal|plant|tree|bird|mushroom|mineral|breed|product|item|"
        "genus|organism|fish|insect|weed|cultivar",
        "название|наименование|латинское название|животное|растение|дерево|птица|гриб|минерал|порода|товар",
        "名称|名字|学名|中文名|动物|植物|品种|产品",
    ),
    # What it asks.
    "error": (
        "error|error code|fault code|alarm|alarm code|error message|message|trouble code|dtc|blinks|flashes|beeps",
        "ошибка|код ошибки|код неисправности",
        "错误|错误码|错误代码|故障代码|故障码|报警代码",
    ),
    "sign": (
        "symptom|question|sign|evidence|character|characteristic|feature|trait|attribute|observation|finding|clue|if",
        "симптом|симптомы|вопрос|вопросы|признак|признаки|свидетельство|проявление|характеристика|жалоба|жалобы",
        "症状|问题|特征|证据|现象|故障现象|征兆|表现|性状",
    ),
    "answer": ("answer|choice|state|value", "ответ|вариант|состояние|значение", "答案|回答|选项|状态|取值"),
    "present": (
        "how often|probability|likelihood|chance|possibility|frequency|sensitivity|p|prob|p yes|p plus",
        "как часто|вероятность|частота|чувствительность|условная вероятность",
        "频率|概率|可能性|条件概率",
    ),
    "absent": ("otherwise|false positive rate|p no|p minus", "иначе", "否则|假阳性率"),
    "specificity": ("specificity", "специфичность", "特异度"),
    "ls": ("ls", "", ""),
    "ln": ("ln", "", ""),
    # What belongs to a hypothesis.
    "prior": (
        "times seen|prior|prior probability|prevalence|base rate|count|cases|occurrence|number of cases|how common|"
        "patients|number of patients",
        "число случаев|априорная вероятность|априорная|априори|распространенность|встречаемость|количество случаев|"
        "пациентов|больных|число пациентов|число больных",
        "出现次数|先验概率|先验|患病率|发病率|次数|病例数|患者数",
    ),
    "fix": (
        "fix|fixes|solution|remedy|remedies|action|corrective action|what to do|repair|resolution|action point|"
        "action taken|work done|part replaced|parts replaced|troubleshooting|workaround|instruction|steps|"
        "troubleshooting steps",
        "что делать|решение|устранение|способ устранения|способы устранения|метод устранения|действия",
        "解决方法|解决方案|解决办法|处理方法|排除方法|措施|对策",
    ),
    "advice": (
        "advice|advisory|treatment|recommendation|precaution|prevention|cure|management|mitigation|first aid|"
        "control measure|suggestion",
        "совет|советы|рекомендация|рекомендации|лечение",
        "建议|治疗|治疗方法|防治|防治方法|防治措施",
    ),
    "effort": (
        "minutes|cost|difficulty|effort|time|minutes to fix|time to fix|repair time",
        "минуты|минут|стоимость|сложность|время",
        "分钟|费用|难度|耗时",
    ),
    "picture": (
        "picture|image|photo|image url|picture url|photo url",
        "картинка|изображение|фото|рисунок",
        "图片|照片|图像",
    ),
    # What can't be asked.
    "total": ("total|sum|grand total", "итого|всего|сумма", "合计|总计"),
    "group": ("family|order|subfamily|tribe|category", "семейство|отряд|категория", "科|目"),
    "id": (
        "id|no|#|code|nr|row|index|key|uuid|j|s/n|sn|rule|sl no|s.no|sr.no|ticket|job|ref|work order|sku|rank|ranking",
        "no п/п|п/п|номер|ид|код",
        "编号|序号|代码",
    ),  # № folds to "no"
    "person": (
        "patient|customer|client|user|person|full name|first name|last name|surname|technician|doctor|email|"
        "engineer|mechanic|vet|nurse|clinician|physician|inspector|employee|staff|student|pupil|teacher|tenant|caller|"
        "owner|e-mail|observer|collector|applicant|respondent|participant|assignee|assigned to|contact person|address|"
        "username|nickname|forename|given name|family name|tech|agent|operator|dr|gp|surgeon|dentist|therapist|"
        "worker|fitter|installer|electrician|plumber|repairer|driver|manager|supervisor|analyst|rep|salesperson|"
        "author|reporter|requester|reviewer|examiner|staff member|who|responsible|responsibility|photographer",
        "пациент|клиент|фио|ф.и.о|имя|фамилия|врач|мастер|отчество|владелец|хозяин|заказчик|покупатель|заявитель|"
        "сотрудник|исполнитель|ответственный|инженер|механик|ветеринар|студент|ученик|контактное лицо|адрес|"
        "техник|оператор|агент|специалист|работник|персонал|доктор|медсестра|фельдшер|слесарь|монтажник|электрик|"
        "водитель|менеджер|инспектор|автор",
        "姓名|患者|病人|客户|医生|主人|车主|业主|顾客|联系人|负责人|员工|工程师|维修员|学生|地址|住址|邮箱|"
        "技术员|技师|师傅|操作员|操作人|客服|坐席|工作人员|维修人员|维修人|处理人|经办人|受理人|检查员|医师|护士|司机",
    ),
    "date": ("date|timestamp|datetime|created|created at", "дата|дата и время", "日期"),
    "notes": (
        "notes|note|comment|annotation|remark|description|source|reference|photo credit|picture credit|image credit",
        "примечание|примечания|комментарий|комментарии|заметки|описание|источник",
        "备注|注释|说明|描述|来源",
    ),
}

# The commonest of those headers in other languages, without their accents.
ABROAD = {
    "fault": "kerusakan|masalah|permasalahan|gangguan|falla|fallo|averia|problema|falha|defeito|panne|probleme|"
    "storung|guasto|ariza|usterka|несправність|不具合|고장",
    "error": "fehlercode|kode error|codigo de error|codigo de erro|code erreur|codice errore",
    "cause": "penyebab|causa|ursache|neden|przyczyna|nguyen nhan|원인",
    "hypothesis": "penyakit|diagnosa|hama|spesies|enfermedad|enfermedade|diagnostico|especie|plaga|doenca|praga|"
    "maladie|pathologie|patologia|diagnostic|espece|krankheit|diagnose|malattia|diagnosi|specie|hastalık|choroba|"
    "gatunek|benh|хвороба|діагноз|病気|疾患|診斷|질병|المرض|بیماری|रोग|โรค",
    "class": "kelas|hasil|maka|clase|classe|resultado|resultat|klasse|ergebnis|risultato|sınıf|sonuc|klasa|wynik",
    "name": "nom latin|nom scientifique|nombre cientifico|nome cientifico|nama latin|"
    "nama|nombre|nome|nom|nazwa|isim|personaje|personagem|назва|名前|이름",
    "sign": "gejala|jika|pertanyaan|ciri|ciri-ciri|sintoma|pregunta|pergunta|caracteristica|symptome|caractere|frage|"
    "merkmal|sintomo|sintomi|domanda|belirti|belirtiler|semptom|objaw|objawy|trieu chung|симптоми|ознака|症狀|증상|"
    "الاعراض|علايم|लक्षण|อาการ",
    "present": "probabilitas|probabilidad|probabilidade|probabilite|wahrscheinlichkeit|probabilita|olasılık|"
    "frekuensi|frecuencia|frequencia|frequence|haufigkeit|frequenza|czestosc",
    "prior": "kasus|casos|casi|falle|pacientes|pazienti|patienten",
    "total": "totale|totales|gesamt|summe|toplam|razem",
    "fix": "solusi|penyelesaian|penanganan|perbaikan|solucion|solucione|solucao|solucoe|losung|abhilfe|soluzione|cozum|"
    "rozwiazanie|naprawa|対処",
    "advice": "pengobatan|pencegahan|saran|tratamiento|tratamento|recomendacion|recomendacao|consejo|conseil|"
    "traitement|behandlung|tedavi|leczenie",
    "id": "kode|nomor|aturan|id rule|codigo|codice|kod",
    "person": "pasien|paciente|cliente|tecnico|teknisi|dokter|medico|hasta|pacjent|kunde|pemilik|"
    "propietario|dueno|proprietario|dono|proprietaire|technicien|medecin|besitzer|halter|tierhalter|techniker|arzt",
    "notes": "keterangan|deskripsi|descripcion|descricao|beschreibung|descrizione|observacione|observacoe|nota",
}

LOOSE = {"control": "advice", "controls": "advice", "step": "fix"}  # hints only over phrases: a Control may be a knob

SHEETS: Vocabulary = {
    "table": ("knowledge|links|cases|matrix", "знания|связи|случаи", "知识|关联|案例"),
    "questions": ("questions", "вопросы", "问题"),
    "hypotheses": ("hypotheses", "гипотезы", "假设"),
    "settings": ("settings", "настройки", "设置"),
    "tests": ("tests", "тесты", "测试"),
}

FIELDS: Vocabulary = {  # the schema's fields, which also go by their own names
    "text": ("wording|question text", "формулировка|текст|текст вопроса", "提问|文本|措辞"),
    "name": ("short name", "краткое название|название", "简称|名称"),
    "help": ("help|hint", "подсказка|пояснение", "帮助|提示"),
    "choices": ("choices|options", "варианты|варианты ответа", "选项"),
    "unit": ("unit", "единица|единица измерения", "单位"),
    "first": ("first|ask first", "спросить первым", "先问"),
    "ask_if": ("ask if", "спросить если", "提问条件"),
    "red_flags": ("red flags|red flag", "тревожный ответ", "警示"),
    "keep": ("keep", "оставить", "保留"),
    "title": ("title", "заголовок", "标题"),
    "description": ("description", "описание", "描述"),
    "disclaimer": ("disclaimer", "оговорка", "免责声明"),
    "setting": ("setting|key", "настройка|параметр|ключ", "设置|参数"),
    "value": ("value", "значение", "值"),
}

FREQUENCIES: Vocabulary = {
    "1": ("always|positive|present|pos", "всегда|положительный", "总是|始终|阳性"),
    "0.95": (
        "almost always|nearly always|very common|very commonly|very often|very frequent|very frequently|very likely",
        "почти всегда|практически всегда|очень часто",
        "几乎总是|非常常见|很常见|十分常见",
    ),
    "0.8": (
        "usually|usual|often|common|commonly|mostly|frequently|frequent|typically|generally|likely",
        "обычно|часто|частые|как правило|чаще всего|характерно",
        "通常|经常|常见|多见|常有",
    ),
    "0.5": (
        "sometimes|maybe|occasionally|occasional|variable|varies|either|possible|possibly",
        "иногда|бывает|возможно|нередко|может быть",
        "有时|偶尔|可能|可有",
    ),
    "0.15": (
        "rarely|rare|seldom|uncommon|infrequent|infrequently|unusual|unlikely|not usually|not often",
        "редко|редкие|изредка|нечасто|не характерно|нехарактерно",
        "很少|罕见|少见|不常见|偶见",
    ),
    "0.05": (
        "almost never|hardly ever|very rare|very rarely|very unlikely",
        "почти никогда|очень редко|крайне редко",
        "几乎从不|极少|非常罕见|十分罕见",
    ),
    "0": ("never|negative|absent|neg", "никогда|не бывает|отрицательный", "从不|从未|阴性"),
}

LEVELS: Vocabulary = {  # chances only under a header such as Frequency
    "0.95": ("very high|muy alta|muito alta|sehr hoch|sangat tinggi", "очень высокая", "很高|极高"),
    "0.8": ("high|alta|tinggi|hoch|haute|élevée|wysoka", "высокая", "高"),
    "0.5": ("medium|moderate|media|média|sedang|mittel|moyenne|średnia", "средняя", "中"),
    "0.15": ("low|baja|baixa|bassa|rendah|niedrig|faible|niska", "низкая", "低"),
    "0.05": ("very low|muy baja|muito baixa|sehr niedrig|sangat rendah", "очень низкая", "很低|极低"),
}

EFFORTS: Vocabulary = {  # of a fix, in minutes
    "2": ("easy|low|simple|quick|mudah|facil|fácil", "легко|низкая|просто", "简单|容易|低"),
    "10": ("medium|moderate|sedang|medio|médio", "средне|средняя", "中|中等"),
    "30": ("hard|high|difficult|sulit|dificil|difícil", "сложно|высокая|трудно", "难|困难|高"),
}

FREQUENCIES_ABROAD = {
    1: "siempre|sempre|toujours|immer|selalu|zawsze|her zaman|positivo|positiva|positif|positiv",
    0.95: "casi siempre|quase sempre|presque toujours|fast immer|quasi sempre|hampir selalu|prawie zawsze",
    0.8: "generalmente|frecuente|a menudo|geralmente|frequentemente|souvent|oft|häufig|meistens|spesso|sering|"
    "biasanya|często|frecuentes|frequentes|fréquents|frequenti|häufige|comunes|comuns",
    0.5: "a veces|às vezes|parfois|manchmal|a volte|kadang|kadang-kadang|czasem|czasami|bazen|variável|variabel",
    0.15: "raramente|raro|rara vez|rarement|selten|jarang|rzadko|nadiren|raros|rares|rari|seltene",
    0.05: "casi nunca|quase nunca|presque jamais|fast nie|quasi mai|hampir tidak pernah|prawie nigdy",
    0: "nunca|jamais|niemals|tidak pernah|nigdy|negativo|negativa|négatif|negatif|negativ",
}

YES = "есть|ya|iya|ada|si|sí|sì|sim|oui|ja|evet|có|так|はい|예|نعم|verdadero|verdadeiro|vrai|wahr|tak|igen|ναι|ใช่|हाँ"
NO = "tidak|tidak ada|não|nao|non|nein|nee|hayır|không|ні|いいえ|아니오|لا|falso|faux|falsch|nie|nem|όχι|ไม่ใช่|नहीं"
OF_SHEETS: Vocabulary = {"context": ("Which kind", "Какой тип", "哪一种")}  # heads the names of like sheets
CONTEXTS = (  # what users know before they start
    "crop|plant|host|host plant|animal|make|brand|manufacturer|hersteller|model|modell|device|appliance|machine|"
    "equipment|vehicle|component|age group|age band|age range|faixa etaria|faixa de idade|grupo de edad|"
    "культура|растение|животное|марка|производитель|модель|устройство|оборудование|"
    "作物|品牌|型号|设备|车型|tanaman|merek|mesin|perangkat|cultivo|cultura|planta|marca|"
    "modelo|equipo|equipamento|maquina|culture|marque"
)
_ANY = re.compile(r"(all|any|most|various|multiple|все|semua|tod[ao]s)( \w+)?|general|generic|universal|любой|通用")
BARE_NAMES = ("name", "nama", "nombre", "nome", "nom", "isim", "名字", "名前", "이름")  # of anything, or anybody
VERDICTS = {
    "status",
    "severity",
    "priority",
    "urgency",
    "risk",
    "rpn",
    "criticality",
    "occurrence",
    "detection",
    "fixed",
    "repaired",
    "resolved",
    "recovered",
    "results",
    "статус",
    "тяжесть",
    "приоритет",
}
VAGUE = {  # in a chart's corner, these may name either side
    word + ending for word in ("character", "characteristic", "feature", "attribute") for ending in ("", "s")
}
CHARACTERS = {*VAGUE, "trait", "merkmal", "caractère", "carácter", "caráter", "признак", "性状"}  # head a key's side
UNITS = ("units", "einheit", "unité", "unidad", "unidade", "satuan", *"|".join(FIELDS["unit"]).split("|"))
COMPLAINTS = ("problem", "trouble", "issue", "проблема", "problema", "masalah")  # may be seen, or be the cause
AFTERWARDS = (
    "resolution",
    "action taken",
    "work done",
    "part replaced",
    "parts replaced",
    "minutes to fix",
    "time to fix",
)
RESULTS = ("hypothesis", "cause", "fault", "class")  # the first of these hints that a table has is what it finds
UNASKED = ("person", "name", "id", "date", "notes", "total")  # the hints of what describes a record itself
ELSE = ("else", "otherwise", "иначе", "否则")
# Patterns for the parts of a decision table.
RULES = "r|rules?|tc|test case|regla|regra|règle|regel|regola|aturan|правило|规则"
CONDITIONS = "conditions?|inputs?|if|condici[oó]n(es)?|condiç(ão|ões)|bedingung(en)?|kondisi|услови[ея]|条件"
ACTIONS = "actions?|expected \\w+|outputs?|effects?|then|acci[oó]n(es)?|aç(ão|ões)|aktion(en)?|aksi|действи[ея]|动作"
BOTH = re.compile(r"both|all( (?!year)\w+)?|об[ае]|все|amb[oa]s|tod[oa]s|beide|keduanya|semua|两者|均可")
ADJECTIVES = (  # which English strings together with commas, and which are seldom signs alone
    "red|pink|yellow|green|brown|black|white|gray|grey|purple|orange|dark|pale|small|tiny|large|big|thick|thin|round|"
    "circular|irregular|flat|raised|sunken|dry|wet|watery|greasy|oily|sticky|powdery|scaly|flaky|crusty|rough|soft|"
    "hard|firm|loose|itchy|swollen|tender|painful|painless|warm|sudden|severe|sharp|dull|persistent|rapid|shallow|"
    "loud|bloody|cloudy|stiff|cracked|inflamed|reddish|yellowish|brownish|grayish|greyish"
)
KINDS = ("category", "категория")  # groups that users may well know, unlike a family or an order
TRAITS = ("class", "condition", "species", "especie", "espécie", "класс", "вид")  # may be known from the start
CODES = re.compile(r"\b(codes?|код|kode?|c[oó]digo|codice)\b|[码碼]|コード|코드")
HEADCOUNTS: tuple[str, ...] = ("patients", "cases", "пациентов", "больных", "случаев", "患者数", "病例数")
HEADCOUNTS += ("kasus", "casos", "casi", "fälle", "pacientes", "pazienti", "patienten")


def plain(text: str) -> str:
    """Reduce a name to what matters when matching it."""
    return fold(text.replace("_", " ")).replace("ё", "е").rstrip("?:. ") or fold(text)


def means_any(text: str) -> bool:
    """Recognise “all crops” and the like, which under Crop or Make is no choice of its own."""
    return bool(_ANY.fullmatch(plain(text)))


def meanings(vocabulary: Vocabulary) -> dict[str, str]:
    return {word: key for key, lists in vocabulary.items() for words in lists for word in words.split("|") if word}


def spoken(vocabulary: Vocabulary, key: str) -> str:
    """Give an entry's usual word in the current language."""
    return vocabulary[key][CATALOGUES["files"].index(of_files())].partition("|")[0]


def length(text: str) -> float:
    """Count a text's words. In Chinese and Japanese, a word has about two characters."""
    return len(text.split()) + len(re.findall("[ぁ-鿿]", text)) / 2


MINUTES = meanings(EFFORTS)
