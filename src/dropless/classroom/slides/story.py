"""A lab's slides, in the lab's own order: predict, see, and only then the answer."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup
from markupsafe import Markup

from dropless.course.exercise import Exercise
from dropless.course.questions import Question
from dropless.views.markup import tag

from ..lesson import Lesson, Section, incidents
from . import outputs, slide

KEYS = "→ next or reveal · ← back · A to D: an option’s reply · Z zoom · F full screen · print for a PDF"
_DIFF = re.compile(r"(?ms)^```diff\n(.*?)^```")


def slides(lesson: Lesson) -> Iterator[Markup]:
    opening, *sections = (it for it in lesson.sections if not it.optional)
    yield slide.slide("title", "Dropless", tag("h1", lesson.title), tag("p", KEYS))
    yield from _opening(opening)
    if lesson.is_on_call:
        yield from _incidents(lesson)
    else:
        yield from _rounds(lesson, [it for it in sections if it.heading not in ("Exercise", "Key points")])
    for name in lesson.notes.diagrams:
        svg = (lesson.course / "book" / "diagrams" / f"{name}.svg").read_text(encoding="utf-8")
        yield slide.slide("picture", BeautifulSoup(svg, "html.parser").select("title")[0].text, Markup(svg))
    if lesson.exercise:
        yield from _exercise(lesson.exercise)
    for it in lesson.notes.questions:
        yield slide.revealing("Discuss", it.ask, it.answer)
    for section in sections:
        if section.heading == "Key points":
            yield slide.text("Key points", section.paragraphs[0])
            yield from (slide.text("In production", it) for it in section.paragraphs if it.startswith("|"))


def _opening(opening: Section) -> Iterator[Markup]:
    symptom, *rest = opening.paragraphs
    yield slide.text("The situation", symptom)
    yield from (slide.text("By the end you can", it) for it in rest if it.startswith("- "))


def _rounds(lesson: Lesson, sections: list[Section]) -> Iterator[Markup]:
    waiting: list[tuple[str, Question]] = []  # for their experiment
    tried: list[tuple[str, Question]] = []

    def answers() -> Iterator[Markup]:
        while tried:
            yield slide.answer(*tried.pop(0))

    for section in sections:
        if section.heading.startswith("Round"):
            yield from answers()
        for cell in section.cells:
            asked = lesson.predictions(cell)
            for output in cell.get("outputs", []):
                # A whole file is worth its slides only where a prediction is about it.
                if (shown := outputs.listing(output)) and (asked or shown[1] == "diff"):
                    yield from answers()
                    yield from slide.listing(section.heading, *shown)
                elif outputs.is_result(output):
                    tried += waiting
                    waiting.clear()
                    yield from (slide.recorded(section.heading, it) for it in outputs.pictures(output))
            for question in asked:
                yield from answers()
                yield slide.prediction(section.heading, question)
                waiting.append((section.heading, question))
    tried += waiting
    yield from answers()


def _exercise(exercise: Exercise) -> Iterator[Markup]:
    scenario = exercise.scenario
    files = " and ".join(f"`manifests/{exercise.id}/{name}`" for name in scenario.starter)
    yield slide.text(f"Exercise: {scenario.title}", f"{scenario.goal}\n\nEdit {files}.")
    solution, *others = re.split(r"\n\n\*\*([^*\n]+)\*\*\n\n", exercise.debrief())
    yield slide.revealing("The solution", "What did you change, and why?", _DIFF.sub("", solution))
    for diff in _DIFF.findall(solution):
        yield from slide.listing("The solution", "Against the starter", "diff", diff.splitlines())
    yield from map(slide.text, others[::2], others[1::2], strict=True)


def _incidents(lesson: Lesson) -> Iterator[Markup]:
    """The symptoms alone, since this deck is on the wall while the class works."""
    for incident in incidents(lesson.course):
        number, scenario = incident.id.partition("-")[0], incident.scenario
        symptom = scenario.goal.partition("\n\n")[0]
        start = f"`dropless incident start {number}` tells you what a fix must achieve."
        yield slide.text(f"Incident {number}: {scenario.title}", f"{symptom}\n\n{start}")
