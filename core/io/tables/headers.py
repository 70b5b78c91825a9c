"""Conventional column headers in English and Japanese, and functions that match them."""

import re
import unicodedata
from functools import lru_cache

from core.common.synonyms import build_key_set, fold_text, normalise_key

LEVEL = build_key_set(
    "level levels stimulus stim stimuluslevel stimlevel stimulusvalue x intensity stimulusintensity contrast contr "
    "dose logdose concentration conc speed phase phaseshift q alpha coherence magnitude luminance soa "
    "stimuli stimlevels offset asynchrony "
    "刺激 刺激値 刺激量 刺激強度 刺激水準 刺激レベル 比較刺激 水準 強度 レベル 用量 濃度 コントラスト"
)
GREATER = build_key_set(
    "greater g yes correct y r k hit hits success successes positive affected killed dead seen detected more larger "
    "bigger higher longer faster heavier brighter louder stronger upward up right pos "
    "大 大きい より大 大きい回数 はい 正答 正答数 正解 正解数 長い 重い 速い 強い 明るい 反応数"
)
LESS = build_key_set(
    "less l no wrong incorrect miss misses failure failures error errors negative "
    "unaffected alive unseen smaller lower "
    "shorter slower lighter darker softer weaker downward down left "
    "小 小さい より小 小さい回数 いいえ 誤答 誤答数 不正解 不正解数 短い 軽い 遅い 弱い 暗い"
)
EQUAL = build_key_set(
    "equal e equals undecided unsure uncertain tie 等 等しい 等しい回数 わからない 分からない どちらでもない"
)
SAME = build_key_set("same simultaneous simultaneity synchronous synchrony sync together 同 同じ 同時")
DIFFERENT = build_key_set(
    "different diff notsame successive asynchronous async notsimultaneous nonsimultaneous 異 違う 異なる 非同時 継時"
)
TRIALS = build_key_set(
    "n m trials total totaltrials trialcount repetitions reps outofnum outof 試行数 試行回数 総数 合計 提示回数"
)
PERCENT = build_key_set("% percent pct percentcorrect %correct percentage パーセント")
PROPORTION = PERCENT | build_key_set("p pc prop proportion proportioncorrect rate fraction 割合 比率 正答率 反応率")
ACCURACY = build_key_set("correct iscorrect corr acc accuracy 正誤 正答 正解")
RESPONSE = build_key_set(
    "response responses resp answer decision choice judgement judgment outcome corr acc accuracy "
    "反応 回答 応答 判断 正誤"
)
CONDITION = build_key_set("condition cond conditions 条件 条件名")
GROUPING = build_key_set("group modality staircase category 群")
PARTICIPANT = build_key_set(
    "subject subj sub sbj participant observer obs listener 被験者 参加者 観察者 実験参加者 実験協力者"
)
CURVE_NAME = build_key_set("curvename 曲線名")
EXCLUDED = build_key_set("leftout 除外")

GRADE = build_key_set("relevance grade relevancegrade 関連性 関連度 適合度 段階")
COUNT = build_key_set("count counts r r_ik n sample frequency freq documents 標本 標本データ 標本数 件数 度数 文献数")
PROBABILITY = build_key_set("probability prob theta θ θ_ik theta_ik p 確率")
CATEGORY = build_key_set("category index id no s カテゴリー カテゴリ 文献カテゴリー 文献カテゴリ 番号")
TOTAL = build_key_set("total totals sum all s 合計 計 総計")
TOTAL_ROW_LABELS = build_key_set("total totals sum grandtotal 合計 計 総計")
MISSING = frozenset(["", "na", "n/a", "nan", "null", "none", "#n/a", "-", "--", "[]", "undefined"])

RECORD_FIELDS = {
    "title": "title articletitle documenttitle primarytitle ti t1 タイトル 論文名 題名 標題 表題 書名",
    "abstract": "abstract abstracts abstracttext abstractnote ab n2 summary 抄録 要旨 概要 要約",
    "keywords": "keywords keyword authorkeywords indexkeywords keywordsplus meshterms manualtags kw de キーワード 件名",
    "authors": "authors author authornames au 著者 著者名",
    "year": "year publicationyear py 出版年 発行年 年",
    "journal": "journal sourcetitle publicationtitle journal/book source so 雑誌名 掲載誌",
    "doi": "doi di",
}
LABELS = "relevance grade label labelincluded included finalincluded asreviewlabel relevant include 関連性 判定"
RECORD_LABELS = f"{LABELS} decision"
"""In a category table, a decision is a result. In a file of records, it is a reviewer's judgement."""

KNOWN_HEADERS = (
    (LEVEL | GREATER | LESS | TRIALS | PROPORTION | RESPONSE | CONDITION | GROUPING | GRADE | COUNT | PROBABILITY)
    | (PARTICIPANT | EQUAL | SAME | DIFFERENT)
    | build_key_set(" ".join(RECORD_FIELDS.values()))
)


_PARTICIPANT_PATTERN = re.compile(
    f"(n|num|id|no)?({'|'.join(PARTICIPANT)}|person|worker|prolific|animal|mouse|monkey|rat|pp|ppt|vp)"
    "(s|id|pid|no|nr|num|number|code|name|initials|番号|名)?|pid|sid|ss|氏名"
)
_PARTICIPANT_CODE_PATTERN = re.compile(rf"({'|'.join(PARTICIPANT)}|s|p|pp|id|vp)\d+")
_ERROR_PATTERN = re.compile("wrong|incorrect|error|miss(?!ing)|fail|誤答|不正解")
_TIME_PATTERN = re.compile(r"(^|[^a-z])rt($|[^a-z])|elapsed|timestamp|latency|反応時間|経過")
_TIME_HEADERS = build_key_set("time times clock date reactiontime responsetime started stopped onset onsettime 時刻")
_SPREADSHEET_ERROR = re.compile(r"#(?:NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A|SPILL!|CALC!)|Err:\d{3}")


def is_participant_header(header: str) -> bool:
    """Return whether `header` denotes a participant column."""
    return bool(_PARTICIPANT_PATTERN.fullmatch(normalise_key(header)))


def is_participant_code(label: str) -> bool:
    """Return whether `label` is a participant code such as S1 or sub-01."""
    return bool(_PARTICIPANT_CODE_PATTERN.fullmatch(normalise_key(label)))


def contains_level_keyword(header: str) -> bool:
    """Return whether `header` contains a word for a stimulus level, as stim_level and contrastCode do."""
    words = re.findall(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}", header)
    return any(word.lower() in LEVEL - {"stim", "stimulus", "phase"} for word in words)


def is_error_header(header: str) -> bool:
    """Return whether `header` denotes incorrect responses."""
    return bool(_ERROR_PATTERN.search(normalise_key(header)))


def is_time_header(header: str) -> bool:
    """Return whether `header` denotes reaction times or timestamps, which are common in raw files."""
    return (
        bool(_TIME_PATTERN.search(header.lower()))
        or header.endswith("RT")
        or normalise_key(header.rpartition(".")[2]) in _TIME_HEADERS
    )


def is_missing(text: str) -> bool:
    """Return whether `text` is blank or a missing-value marker such as NA."""
    return len(text) < 10 and fold_text(text) in MISSING


def is_spreadsheet_error(text: str) -> bool:
    """Return whether `text` is a spreadsheet error value such as #DIV/0!."""
    return bool(_SPREADSHEET_ERROR.fullmatch(text))


def is_percent_header(header: str) -> bool:
    """Return whether `header` denotes percentages."""
    return bool({"%", "％"} & {*header}) or normalise_header(header) in PERCENT


@lru_cache(maxsize=4_096)
def normalise_header(header: str) -> str:
    """Strip the unit, "number of" or PsychoPy loop name from `header`: "Level (dB)" gives "level"."""
    header = unicodedata.normalize("NFKC", header)
    for variant in (header, re.sub(r"\s*[(\[].*[)\]]$", "", header), header.rpartition(".")[2]):
        header_key = normalise_key(variant)
        for candidate in (
            header_key,
            header_key.strip("%"),
            re.sub("^(numberof|number|num|n)(?=..)", "", header_key),
            header_key.removesuffix("count"),
        ):
            if candidate in KNOWN_HEADERS:
                return candidate
    return normalise_key(header)
