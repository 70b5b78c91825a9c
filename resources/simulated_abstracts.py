"""Simulated abstracts that each combine a study type with a setting. None describes a real paper.

The simulated review asks how libraries have used queueing models.
"""

from dataclasses import dataclass

import numpy as np

from core.retrieval.records import Record


@dataclass(frozen=True)
class _Setting:
    probability: float
    subject: str
    institutions: str
    service_points: str
    user_groups: str
    opening_sentences: str


@dataclass(frozen=True)
class _StudyType:
    probability: float
    subject: str
    titles: str
    methods: str
    results: str


# Alternatives are separated by "|".
_SETTINGS = (
    _Setting(
        0.36,
        "libraries",
        "a university library|a public library|a national archive|a hospital library|a campus learning commons",
        "loan desk|reference desk|reading room|book return|self-issue kiosk",
        "readers|borrowers|students|patrons",
        "Librarians are asked to do more with fewer staff.|Printed books are still borrowed in large numbers.|"
        "Examination weeks put study space under strain.|Collections are moving from open shelves to remote stores.",
    ),
    _Setting(
        0.2,
        "health services",
        "a teaching hospital|a rural clinic|a community pharmacy|a vaccination centre",
        "emergency department|admissions desk|dispensary|outpatient unit",
        "patients|carers|nurses",
        "Demand for care grows as the population ages.|Crowding is a known risk to patients.|"
        "Hospitals must plan beds and staff months ahead.",
    ),
    _Setting(
        0.17,
        "transport",
        "a regional airport|a railway terminus|a ferry port|a bus interchange",
        "security check|ticket office|boarding gate|baggage hall",
        "passengers|commuters|travellers",
        "Traffic has outgrown many terminals.|Timetables leave little room for disruption.|"
        "Operators compete on the ease of a journey.",
    ),
    _Setting(
        0.13,
        "museums",
        "a city museum|an art gallery|a historic house",
        "entrance hall|cloakroom|special exhibition",
        "visitors|school parties|volunteers",
        "Heritage sites depend more and more on ticket income.|"
        "Popular exhibitions draw more people than rooms can hold.",
    ),
    _Setting(
        0.14,
        "public administration",
        "a town hall|a post office|a tax office",
        "enquiry counter|call centre|permit office",
        "residents|callers|applicants",
        "Many public services are moving online.|Local budgets have shrunk for a decade.",
    ),
)
_QUEUEING_STUDY = _StudyType(
    0.24,
    "operations research",
    "Waiting times at the {service_point} of {institution}|A queueing model of the {service_point} in {institution}|"
    "How many staff does the {service_point} need? Evidence from {institution}|Simulating peak demand in {institution}|"
    "Shorter lines for {user_group}: the case of {institution}",
    "We timed the arrival and service of {large_count} {user_group} and fitted a multi-server queue.|"
    "A discrete-event simulation of the {service_point} was built from {small_count} weeks of transaction logs.|"
    "Arrivals were modelled as a Poisson process whose rate varies by the hour.|"
    "Staff rosters were compared by their expected delay and idle time.",
    "One more server at midday would cut the mean wait by {percent}%.|"
    "A single shared line reduced the longest delays by {percent}%.|"
    "Congestion rose sharply once utilisation passed four fifths.|"
    "Moving breaks away from the peak served {percent}% more {user_group} with the same staff.",
)
_STUDY_TYPES = (
    _QUEUEING_STUDY,
    _StudyType(
        0.24,
        "user studies",
        "What {user_group} want from {institution}|Satisfaction with the {service_point} of {institution}|"
        "Voices of {user_group} in {institution}",
        "A questionnaire was returned by {large_count} {user_group}.|"
        "We interviewed {small_count} {user_group} and coded the transcripts.|"
        "Focus groups discussed the {service_point}.",
        "Courtesy of staff mattered more than opening hours.|Complaints were mostly of noise, signs and waiting.|"
        "About {percent}% had never heard of the service.|Trust depended on earlier visits.",
    ),
    _StudyType(
        0.16,
        "history",
        "A century of {institution}|The founding of {institution}|Women at work in {institution}, 1900–1950",
        "We draw on minute books, letters and {large_count} photographs.|"
        "Annual reports of {small_count} years were read closely.",
        "Private donors shaped the building more than the council did.|"
        "Wartime queues changed how {user_group} were treated.|"
        "The {service_point} took its present form only after a fire.",
    ),
    _StudyType(
        0.2,
        "information systems",
        "A mobile app for {user_group} of {institution}|Replacing the software of {institution}|"
        "A chatbot at the {service_point} of {institution}",
        "A prototype was tested with {small_count} {user_group}.|"
        "We migrated {large_count} files to an open-source system.|"
        "A language model was tuned on past enquiries.",
        "Errors of data entry fell by {percent}%.|Privacy was the main concern of {user_group}.|"
        "A simulation of heavy load showed that one server suffices.|Training took longer than the installation.",
    ),
    _StudyType(
        0.16,
        "buildings",
        "Energy use in {institution}|Daylight and comfort in the {service_point} of {institution}|"
        "Refitting {institution} for disabled {user_group}",
        "Sensors logged temperature and occupancy for {small_count} months.|"
        "A thermal simulation compared three designs.|"
        "An audit followed the route of {user_group} from the street to the {service_point}.",
        "New glazing would save {percent}% of the heating.|Ramps and clearer signs were the cheapest gains.|"
        "Ventilation fell short at peak hours.",
    ),
)
_AIM_SENTENCES = (
    "This study looks at the {service_point} of {institution}.|We report a case from {institution}.|"
    "Little is known of the {service_point}."
)
_CLOSING_SENTENCES = (
    "The findings may apply to other institutions of similar size.|We close with advice for managers.|"
    "Further work should cover more than one site.|The data come from a single year, which limits the conclusions."
)
_MISSING_ABSTRACT_PROBABILITY = 0.04


def simulate_abstracts(record_count: int, rng: np.random.Generator) -> tuple[tuple[Record, ...], list[bool]]:
    """Return `record_count` simulated records and whether each is relevant."""

    def sample_alternatives(alternatives: str, sample_size: int = 1) -> str:
        return " ".join(rng.choice(alternatives.split("|"), sample_size, replace=False))

    records, relevance_labels = [], []
    for _ in range(record_count):
        setting = _SETTINGS[rng.choice(len(_SETTINGS), p=[candidate.probability for candidate in _SETTINGS])]
        study_type = _STUDY_TYPES[
            rng.choice(len(_STUDY_TYPES), p=[candidate.probability for candidate in _STUDY_TYPES])
        ]
        text_fields = {
            "institution": sample_alternatives(setting.institutions),
            "service_point": sample_alternatives(setting.service_points),
            "user_group": sample_alternatives(setting.user_groups),
        }
        numeric_fields = {
            "large_count": rng.integers(150, 990),
            "small_count": rng.integers(6, 30),
            "percent": rng.integers(12, 60),
        }
        sentences = (
            sample_alternatives(setting.opening_sentences),
            sample_alternatives(_AIM_SENTENCES),
            sample_alternatives(study_type.methods, 2),
            sample_alternatives(study_type.results, 2),
            sample_alternatives(_CLOSING_SENTENCES),
        )
        abstract = (
            ""
            if rng.random() < _MISSING_ABSTRACT_PROBABILITY
            else " ".join(sentences).format(**text_fields, **numeric_fields)
        )
        journal = f"Simulated papers on {sample_alternatives(f'{setting.subject}|{study_type.subject}')}"
        year = str(rng.integers(1998, 2026))
        records.append(
            Record(sample_alternatives(study_type.titles).format(**text_fields), abstract, year=year, journal=journal)
        )
        relevance_labels.append(setting is _SETTINGS[0] and study_type is _QUEUEING_STUDY)
    return tuple(records), relevance_labels
