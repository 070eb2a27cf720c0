"""How large and how frequent things may be in a survey."""

from accounts.access import Allowance
from common.rates import Rate

MAX_TITLE = 200
MAX_PROMPT = 5_000
MAX_QUESTIONS = 200
MAX_CO_TEACHERS = 20
MAX_ANSWER = 200
MAX_PREDICTIONS = 10
MAX_RESPONSES = 10_000  # to one question
MAX_IMPORTED_ANSWER = 2_000  # other tools allow longer answers than a phone does here
MAX_IMPORTED_RESPONSES = 100_000  # over all questions; on SQLite, other writes wait for an import
MAX_IMPORTED_CHARACTERS = 1_000_000  # in answers and predictions that differ, each of which has to be grouped
MAX_UNDO = 50

MAX_PICTURE_ALT = 300
MAX_PICTURE_MEGABYTES = 10
MAX_PICTURE_MEGAPIXELS = 50
MAX_WEBP_MEGAPIXELS = 16  # its decoder holds four copies
MAX_PICTURE_SIDE = 20_000
PICTURE_SIDE = 1_600  # larger pictures are scaled down to it

NEW_SURVEYS = Allowance("survey", per_hour=60, per_hour_when_new=20)
NEW_PICTURES = Allowance("survey-picture", per_hour=200, per_hour_when_new=60)
FILES_READ = Allowance("survey-file", per_hour=200, per_hour_when_new=60)
RESPONSES_BY_PARTICIPANT = Rate("survey-response", limit=60, seconds=60)
# Several lecture halls may share one address.
PARTICIPANTS_BY_ADDRESS = Rate("survey-participant", limit=5_000, seconds=600)
WRONG_CODES_BY_ADDRESS = Rate("survey-code", limit=300, seconds=300)
