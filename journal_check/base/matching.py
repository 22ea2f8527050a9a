"""When a cell of the data and a value in the journal are the same value."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

YES_WORDS = ("1", "true", "t", "yes", "y", "pos", "positive", "да", "истина")
NO_WORDS = ("0", "false", "f", "no", "n", "neg", "negative", "нет", "ложь")
UNKNOWN_WORDS = ("", "na", "n/a", "nan", "null", "#n/a", "#н/д")

# Exporters write 1 as 1.0 or 1,00. Three zeros could be a thousand, so they stay.
_ZERO_DECIMALS = r"^(-?[0-9]+)[.,](?:0|00|0000+)$"


def trimmed(texts: pa.Array) -> pa.Array:
    """Without spaces round the value, and with accents composed."""
    if _is_ascii(texts):
        return pc.utf8_trim_whitespace(texts)
    # Joined exports leave a byte order mark at the start of a row.
    texts = pc.utf8_trim_whitespace(pc.replace_substring(texts, "\ufeff", ""))
    return pc.utf8_normalize(texts, "NFC")


def folded(texts: pa.Array) -> pa.Array:
    texts = trimmed(texts)
    # Through capitals, so that a final sigma meets its other form.
    texts = pc.ascii_lower(texts) if _is_ascii(texts) else pc.utf8_lower(pc.utf8_upper(texts))
    candidates = pc.or_(pc.ends_with(texts, ".0"), pc.ends_with(texts, ",0"))
    candidates = pc.or_(candidates, pc.ends_with(texts, "00"))
    if not candidates.true_count:
        return texts
    whole = pc.replace_substring_regex(texts.filter(candidates), _ZERO_DECIMALS, r"\1")
    return pc.replace_with_mask(texts, candidates, whole)


def fold(values: Sequence[str]) -> list[str]:
    return list(folded(pa.array(values, pa.string())).to_pylist()) if values else []


def _is_ascii(texts: pa.Array) -> bool:
    return not pc.string_is_ascii(texts).false_count
