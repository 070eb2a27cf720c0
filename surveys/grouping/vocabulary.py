"""Word lists for what a sentence model gets wrong: it places opposites close together, and gives weight to filler."""

FILLERS = frozenset({"a", "an", "the", "to", "be", "is", "are", "it", "i", "you", "would", "should", "will", "because"})

NEGATIONS = frozenset(
    """
    no not never none nothing nobody neither nor without non nope nah cannot cant dont doesnt didnt isnt arent wasnt
    werent wont wouldnt shouldnt couldnt hasnt havent hadnt mustnt neednt aint
    nicht nein kein keine keinen keiner nie ohne ne pas jamais sans aucun rien nunca sin nada ningun nao sem mai senza
    niet nee geen nooit zonder ikke inte nej ei degil hayir yok tidak bukan khong не нет ни ні без никогда
    δεν οχι لا ليس لم لن לא אין 不 没 沒 无 無 非 否 别 未 ไม 안 못 아니 아니요 아니오
    """.split()  # noqa: SIM905
)
# In these scripts a negation is not a word of its own, or is cut up by its vowel signs.
NEGATION_FRAGMENTS = ("ない", "ません", "いいえ", "않", "없", "नहीं", "ไม่")

# A line is one choice, and bars divide its sides.
_CHOICES = """
yes yeah yep true correct ja oui sí sim да 是 对 | false incorrect wrong falsch faux falso 错
switch switching swap change wechseln changer cambiar 换 | stay staying stick keep remain bleiben rester quedarse
more higher high greater larger large bigger big most highest largest biggest above over up increase increases
    increased increasing rise rises rising raise raises grow grows gain maximum max mehr hoher steigt plus augmente mas
    mayor aumenta sube больше выше 多 高 大 增 升
    | less fewer lower low smaller small least lowest smallest below under down decrease decreases decreased decreasing
    fall falls falling drop drops reduce reduces shrink shrinks minimum min weniger niedriger sinkt moins diminue menos
    menor disminuye baja меньше ниже 少 低 小 减 降
    | same equal unchanged constant gleich igual
tall taller tallest long longer longest | short shorter shortest
fast faster fastest quick quicker quickly | slow slower slowest slowly
heavy heavier heaviest | light lighter lightest
bright brighter | dark darker dim dimmer
hot hotter warm warmer heat heats | cold colder cool cooler cools
good better best | bad worse worst
strong stronger | weak weaker
easy easier | hard harder difficult
cheap cheaper | expensive
rich richer | poor poorer
old older oldest | young younger youngest new newer
wide wider | narrow narrower
thick thicker | thin thinner
near nearer closer | far farther further
early earlier before | late later after
first | last
left | right
top | bottom
front forward forwards | back backward backwards
inside | outside
north | south | east | west
on | off
open opens | closed closes shut
full | empty
wet | dry
alive live lives | dead die dies
win wins | lose loses
buy buys | sell sells
push pushes | pull pulls
accept | reject
for | against
love loves | hate hates
happy | sad
safe | dangerous
guilty | innocent
positive | negative
odd | even
heads | tails
always | sometimes
all | some
float floats | sink sinks
attract attracts | repel repels
expand expands | contract contracts
melt melts | freeze freezes
acid acidic | base basic alkaline
clockwise | counterclockwise anticlockwise
day | night
man men male boy | woman women female girl
red | green | blue | yellow | black | white
monday | tuesday | wednesday | thursday | friday | saturday | sunday
january | february | march | april | june | july | august | september | october | november | december
"""
SIDES = {
    word: (choice, side)
    for choice, line in enumerate(_CHOICES.replace("\n    ", " ").strip().splitlines())
    for side, words in enumerate(line.split("|"))
    for word in words.split()
}
# Two words that differ only in these are opposites: fair and unfair, hypothermia and hyperthermia.
PREFIXES = (
    *("un", "in", "im", "il", "ir", "dis", "de", "non", "a", "anti", "ex", "endo", "exo", "hyper", "hypo"),
    *("over", "under", "up", "down", "micro", "macro", "inter", "intra", "homo", "hetero"),
)
SUFFIXES = ("less", "ful")
