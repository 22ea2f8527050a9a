"""The table that a write-up is about, where its text names none."""

from collections.abc import Sequence

from journal_check.base.messages import say
from journal_check.base.problems import Invalid
from journal_check.base.text import name_key, nearest, quoted
from journal_check.journal.model import Rule


def read_about(about: Sequence[str], rules: Sequence[Rule]) -> tuple[str | None, str | None]:
    """The names of a rule and of a group, each None if it is not given."""
    rule_names = {"rule": ""} | {
        name_key(name): rule.name or ""
        for rule in rules
        for name in (*rule.called, rule.name)
        if name
    }
    group_names = {
        name_key(name): group.name
        for group in rules[0].groups
        for name in (*group.called, group.name)
    }
    keys = [name_key(name) for name in about]
    for name, key in zip(about, keys, strict=True):
        if key not in rule_names | group_names:
            near = nearest(name, [*rule_names, *group_names])
            hint = (
                say("did you mean {near}?", near=quoted(near))
                if near
                else say("name one from groups or other_rules")
            )
            raise Invalid(
                say("{key}: {name} is neither a rule nor a group", name=quoted(name)), hint
            )
    if len(keys) == 1 and (keys[0] in rule_names) != (keys[0] in group_names):
        return rule_names.get(keys[0]), group_names.get(keys[0])
    for rule, group in (keys, keys[::-1]) if len(keys) == 2 else ():
        if rule in rule_names and group in group_names:
            return rule_names[rule], group_names[group]
    if keys:
        raise Invalid(
            say("{key} does not name one table"),
            say("write [rule, group]; the main rule is called rule"),
        )
    return None, None
