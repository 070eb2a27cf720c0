"""The demo's threads. The town, its people and their figures are all made up."""

from secondthought.demo.crowd import Crowd


def overturned(crowd: Crowd) -> None:
    topic = crowd.topic(
        "bruno",
        "Cycling injuries on Harbour Road doubled after the bike lane went in",
        "The council's own report has it on page 4: **14 injuries** in the year before the lane, **29** in the year "
        "after. We were told that it would make the road safer. It should come out before someone is killed.",
        "transport statistics",
        hours_ago=7,
    )
    crowd.arrive(topic, 96, upvoting=0.93)
    agreement = crowd.reply("gus", topic, "Not surprised. I have had two near misses turning left into Mill Street.")
    crowd.read(agreement, crowd.having_voted(topic, 0.12), upvoting=0.7)
    note = crowd.reply(
        "hana",
        topic,
        "Page 5 of the same report counts the riders: 310 a day before, 1,480 a day after. Nearly five times the "
        "cyclists and twice the injuries means that **the risk for each trip fell by more than half**.",
    )
    crowd.persuade(note, crowd.having_voted(topic, 0.33), topic, upvote=False, chance=0.82)
    question = crowd.reply("leo", note, "Were both counts taken at the same time of year?")
    crowd.read(question, crowd.having_voted(note, 0.25), upvoting=0.9)
    answer = crowd.reply("hana", question, "Yes. It is an automatic counter, and both figures are averages of a year.")
    crowd.read(answer, crowd.having_voted(question, 0.7), upvoting=1)
    crowd.reply("mira", agreement, "That corner is bad for everyone. It was bad before the lane, too.")
    crowd.arrive(topic, 14, upvoting=0.9)


def rebutted(crowd: Crowd) -> None:
    topic = crowd.topic(
        "amara",
        "The library should stop charging late fines",
        "Fines keep away the families who need the library most. One lost picture book, and a card is blocked for "
        "years. Eastwick dropped its fines, and visits rose by a fifth.",
        "library budget",
        hours_ago=20,
    )
    crowd.arrive(topic, 84, upvoting=0.8)
    objection = crowd.reply(
        "pavel",
        topic,
        "Fines bring in £41,000 a year. That is the whole budget for Saturday opening. Which do you want?",
    )
    crowd.persuade(objection, crowd.having_voted(topic, 0.55), topic, upvote=False, chance=0.65)
    rebuttal = crowd.reply(
        "odile",
        objection,
        "I keep the library's books. £41,000 is what we *charge*. We collect £12,000 of it, and spend £13,500 on "
        "letters and staff time to do so. Dropping fines would save money.",
    )
    crowd.persuade(rebuttal, crowd.having_voted(objection, 0.6), topic, upvote=True, chance=0.92)
    crowd.read(
        crowd.reply("pavel", rebuttal, "I did not know that. I withdraw it."), crowd.having_voted(rebuttal, 0.4), 1
    )


def echo_chamber(crowd: Crowd) -> None:
    topic = crowd.topic(
        "imran",
        "Move the market from Saturday to Sunday",
        "Half of us work on Saturdays, and the square is empty on Sundays anyway.",
        "market",
        hours_ago=31,
    )
    crowd.arrive(topic, 100, upvoting=0.62)
    echo = crowd.reply(
        "freya", topic, "No. It has been on Saturday for two hundred years. Leave something alone for once."
    )
    crowd.read(echo, crowd.having_voted(topic, 0.8, value=-1), upvoting=0.95)
    crowd.read(echo, crowd.having_voted(topic, 0.1, value=1), upvoting=0.1)
    crowd.read(crowd.reply("jo", echo, "Exactly this."), crowd.having_voted(echo, 0.3, value=1), upvoting=0.9)


def won_over(crowd: Crowd) -> None:
    topic = crowd.topic(
        "kasia",
        "Stop mowing the riverside verges until August",
        "It would look scruffy for a few months. I think we should do it anyway.",
        "parks budget",
        hours_ago=52,
    )
    crowd.arrive(topic, 58, upvoting=0.35)
    reason = crowd.reply(
        "chen",
        topic,
        "We tried it on the school field:\n\n| | mown | left |\n|---|---|---|\n| kinds of flower | 4 | 31 |\n"
        "| cost a year | £2,100 | £600 |\n\nWe kept a mown strip along the path, and nobody complained.",
    )
    crowd.persuade(reason, crowd.having_voted(topic, 0.45), topic, upvote=True, chance=0.7)


def small_talk(crowd: Crowd) -> None:
    cafe = crowd.topic(
        "dalia", "The repair café needs someone who can solder", "First Sunday of the month. There is cake.", "help", 3
    )
    crowd.arrive(cafe, 11, upvoting=1)
    crowd.arrive(crowd.reply("emeka", cafe, "I can, and I will bring my own iron. @nikhil, are you in?"), 3, upvoting=1)
    clock = crowd.topic("nikhil", "Why does the town hall clock strike thirteen?", "I counted twice.", "help", 75)
    crowd.arrive(clock, 2, upvoting=0.6)


STORIES = (small_talk, won_over, echo_chamber, rebutted, overturned)
