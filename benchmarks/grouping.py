"""Times the grouping of 1,000 made-up answers, all different, with the models already loaded."""

import random
import sys
import time
from itertools import product

from surveys.grouping import group

ANSWERS = 1000
GOAL_SECONDS = 5

# Each text is one word or phrase from each column, with bars between the choices.
WORKLOADS = {
    "short, English": (
        "old|small|wooden|broken|cheap|heavy|modern|dirty|soft|round|plastic|tall|fancy|plain|metal|warm|quiet|"
        "strange|useful|shiny|simple|folding|spare|huge|new",
        "chair|stool|table|counter|sofa|bench|lamp|door|window|shelf|car|bicycle|train|boat|bus|dog|cat|horse|bird|fish|"
        "phone|laptop|radio|camera|clock|shirt|coat|shoe|hat|bag|cup|plate|knife|bottle|spoon|book|pen|map|key|box",
    ),
    "short, German": (
        "alte|kleine|hohe|kaputte|billige|schwere|moderne|schmutzige|weiche|runde|bunte|lange|teure|schlichte|leise|"
        "warme|ruhige|seltsame|nützliche|schöne|einfache|starke|leichte|große|neue",
        "Stühle|Hocker|Tische|Theken|Sofas|Bänke|Lampen|Türen|Fenster|Regale|Autos|Räder|Züge|Boote|Busse|Hunde|Katzen|"
        "Pferde|Vögel|Fische|Telefone|Rechner|Radios|Kameras|Uhren|Hemden|Mäntel|Schuhe|Hüte|Taschen|Tassen|Teller|"
        "Messer|Flaschen|Löffel|Bücher|Stifte|Karten|Schlüssel|Kisten",
    ),
    "sentences, English": (
        "so that|because|I think that|maybe|it means that",
        "guests|customers|people|drinkers|visitors|friends|couples|regulars|tourists|adults",
        "can reach the counter|are at eye level with the staff|leave sooner|see the whole room|take up less space",
        "at night|in a busy bar|when they order|while they drink",
    ),
}


def main() -> None:
    for name, columns in WORKLOADS.items():
        phrases = [" ".join(words) for words in product(*(column.split("|") for column in columns))]
        texts = random.Random(0).sample(phrases, ANSWERS)
        group(texts[:50], "meaning", warn=sys.exit)  # loads the model, and stops if there is none
        for grouping in ("equivalent", "meaning"):
            wall, cpu = time.perf_counter(), time.process_time()
            groups = set(group(texts, grouping, warn=sys.exit).values())
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            print(f"{name:20} {grouping:10} {len(groups):5} groups in {wall:5.2f} s ({cpu:.2f} s of CPU)")
    print(f"The goal for {ANSWERS:,} short answers by meaning is {GOAL_SECONDS} s.")


if __name__ == "__main__":
    main()
