"""A harmless edit changes no verdict, and a disguise saves no mistake. See harness/answers.py."""

import random
from itertools import batched

import pytest
from harness import answers

from dropless.course.proof import TRIALS_AT_ONCE

SAMPLE = 4  # batches, for `make test`


def batches():
    found = [
        (exercise, batch, f"generated-{answers.title(exercise)}-{number}")
        for exercise in answers.scenarios()
        for size in [TRIALS_AT_ONCE // len(exercise.scenario.trials)]
        for number, batch in enumerate(batched(answers.generate(exercise), size, strict=False), 1)
    ]
    sample = random.Random(0).sample([name for _, _, name in found], SAMPLE)
    for exercise, batch, name in found:
        marks = [] if name in sample else [pytest.mark.soak]  # never paired: a batch fills the machine
        yield pytest.param(exercise, batch, id=name, marks=marks)


@pytest.mark.parametrize(("exercise", "batch"), list(batches()))
def test_each_generated_answer_gets_its_verdict(generator, witness, tmp_path, exercise, batch):
    attempts = witness.attempt(generator, exercise, [answer.case(tmp_path) for answer in batch])
    print(*attempts, sep="\n")
    assert [str(attempt) for attempt in attempts if not attempt.as_declared] == []
