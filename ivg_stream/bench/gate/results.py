"""A gate's result as one line, as JUnit XML and as Markdown."""

import re
from xml.etree import ElementTree

from ivg_stream.bench.gate.checking import Gate
from ivg_stream.bench.reports.wording import counted
from ivg_stream.common.text import for_terminal

ADVICE = "Six must get worse for a drop to be clear, so play more, or add --require."
FAILURES_NAMED = 3


def last_line(gate: Gate) -> str:
    if failed := gate.having("failed"):
        named = "; ".join(f"{check.arm}: {check.message}" for check in failed[:FAILURES_NAMED])
        more = len(failed) - FAILURES_NAMED
        return f"Failed: {named}; and {more} more." if more > 0 else f"Failed: {named}."
    if unsure := gate.having("unsure"):
        return (
            f"Passed, with a warning: {counted(len(unsure), 'check')} had too few episodes to tell. {ADVICE}"
        )
    return f"Passed: {counted(len(gate.checks), 'check')}."


def as_junit(gate: Gate) -> bytes:
    """A check that could not tell is skipped."""
    failures, skipped = len(gate.having("failed")), len(gate.having("unsure"))
    totals = {
        "tests": str(len(gate.checks)),
        "failures": str(failures),
        "errors": "0",
        "skipped": str(skipped),
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, name="ivg-stream gate")
    for check in gate.checks:
        case = ElementTree.SubElement(suite, "testcase", classname=_xml(check.arm), name=_xml(check.name))
        if check.status == "passed":
            ElementTree.SubElement(case, "system-out").text = _xml(check.message)
        else:
            tag = "failure" if check.status == "failed" else "skipped"
            ElementTree.SubElement(case, tag, message=_xml(check.message))
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return xml + b"\n"


def as_markdown(gate: Gate) -> str:
    words = {"passed": "passed", "failed": "**failed**", "unsure": "cannot tell"}
    rows = (
        f"| {words[check.status]} | {' | '.join(map(_markdown, (check.arm, check.name, check.message)))} |"
        for check in gate.checks
    )
    head = ["### ivg-stream gate", "", _markdown(last_line(gate)), "", "| Result | Arm | Check | Found |"]
    return "\n".join([*head, "|---|---|---|---|", *rows, ""])


def _xml(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "", for_terminal(text))


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&~$!]|\b_|_\b", r"\\\g<0>", for_terminal(text))
