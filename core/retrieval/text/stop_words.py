"""English and Japanese stop words and generic academic words. A model wrote the lists."""

import re
from functools import cache

FUNCTION_WORDS = frozenset(
    """about above across adj after again against all almost along also although always among and another any are
    around because been before being below between both but can could did does doing done due during each either else
    etc for from further had has have having her here him his how however into its itself least less many may might
    more most much must near neither nor not now off often once one only onto other others our out over own per rather
    respectively same several shall she should since some still such than that the their them then there therefore these
    they this those though three through thus too toward towards two under until upon use used using versus very via was
    well were what when where whereas whether which while who whom whose why will with within without would yet you
    your a am an as at be by do he i if in is it me my no of on or so to up us we""".split()
)

# Each entry also covers its inflections. Study-design words, such as trial and review, count as topical.
_GENERIC_WORDS = """ability able absence absolute accept access accompany accord account achieve acquire act action
    activity actual add addition additional address adjust adopt advance advantage affect aim allow alone already alter
    alternative amount analyse analysis analyze apparent appear application apply approach appropriate approximate area
    argue arise article aspect assess assign associate assume attempt attention author available average background base
    baseline basic basis become begin believe benefit best better broad call carry case category cause certain challenge
    change characterise characteristic characterize choose claim clear close collect combine come common compare
    comparable comparison complete complex component comprise concept concern conclude conclusion condition conduct
    confidence confirm consequence consider considerable consist consistent contain content context continue contrast
    contribute control correlate correspond course create criteria critical current daily data date day decline decrease
    define degree demonstrate depend describe design despite detail detect determine develop differ difference different
    difficult direct discuss display distinct draw early easy effect effective effectiveness efficacy efficient effort
    eight elevate eligible emerge employ enable end enhance enough ensure especially essential establish estimate
    evaluate even every examine example exhibit exist expect experience experiment experimental explain explore extend
    extensive extent facilitate fact factor fail far feature few field final find first five focus follow form found
    four frequency frequent full function furthermore future gain general generate get give given goal good great group
    grow half help hence high highlight hour hypothesis hypothesize identify illustrate impact implement implicate
    importance important improve include increase independent indicate individual induce influence information initial
    insight instead interest interval introduce investigate involve issue just key kind know known lack large last late
    lead led length level light like likely limit limitation line link little long look low made main maintain major
    majority make manner mark material mean measure mechanism median meet method methodology minimal minute moderate
    moreover month multiple name nature necessary need negative new next nine normal note novel number numerous object
    objective observe obtain occur odds offer order outcome overall paper part participant particular past pattern
    percent percentage perform performance period phase place play point poor positive possible possibility post
    potential pre predict preliminary presence present previous primary prior probable problem procedure proceeding
    process produce project promising property proportion propose prove provide publish purpose put question raise range
    rapid rate ratio reach real reason receive recent reduce reduction reflect regard relate relation relationship
    relative relevant remain report represent require research researcher respect respond response result reveal role
    sample score second secondary section see seek seem seen select series serve set setting seven severe short show
    shown significance significant similar simple single site situation six size small sought source special specific
    stage standard start state statistical step strategy strong study subject subsequent substantial success successful
    suffer sufficient suggest suitable summary support system take taken target technique ten tend term test third time
    together tool total treat try type typical underlie underlying understand undertake unique unknown useful usual
    utilize valid value variable variation variety various vary view way week whole wide work year yield
    adding added aimed aims aging assigned assignment ended making noted rated rates taking tried viewed enroll enrol
    integrate exposed expose derive reverse normalize perspective topic explanation university department conference
    lower modify excessive usage trend react deep acquisition prospective retrospective famil family organise organize
    january february march april june july august september october november december american netherlands united
    abstract acm association blackwell copyright elsevier female francis gmbh human ieee inc ireland journal license
    limited llc ltd male press publication publisher reserve right sage society son springer taylor verlag wiley"""
_JAPANESE_GENERIC_WORDS = """研究 本研究 本稿 本論文 論文 目的 方法 結果 考察 結論 検討 分析
    対象 報告 課題 今回 今後 必要 可能 可能性 影響 効果 関係
    関連 比較 実施 問題 場合 内容 重要 示唆 有意 提案 確認 傾向 現状 特徴 背景 近年 著者 筆者 抄録 データ"""
_SUFFIXES = (
    "ically ations ation ments ment ions ion ively ives ive ings ing ies ied ier est es ed er ally ly s e y".split()
)
COPYRIGHT_PATTERN = re.compile(
    r"(?:©|\(c\)\s*(?:19|20)\d\d|copyright\b\W*(?:\(c\)|©|19|20)|all rights reserved).{0,200}$"
)
"""Matches the copyright notice at the end of many abstracts."""


def _get_stems(word: str) -> set[str]:
    stems = {word.removesuffix(suffix) for suffix in _SUFFIXES}
    return {word} | {
        variant for stem in stems for variant in (stem, re.sub(r"(.)\1$", r"\1", stem)) if len(variant) > 3
    }


@cache
def _get_generic_stems() -> frozenset[str]:
    return frozenset(
        stem for word in (_GENERIC_WORDS + " " + _JAPANESE_GENERIC_WORDS).split() for stem in _get_stems(word)
    )


@cache
def is_generic_word(word: str) -> bool:
    """Return whether `word` is generic academic or publisher vocabulary rather than a topic word."""
    return not _get_stems(word).isdisjoint(_get_generic_stems())
