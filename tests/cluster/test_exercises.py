"""No scenario is solved already, every right fix passes, and every tempting one fails for its own reason.

`make test` judges each exercise's starter and solution in its lab: see harness/witness.py.
"""

import pytest
from harness import answers

from dropless.course import proof

pytestmark = pytest.mark.soak


def matrix():
    for exercise in answers.scenarios():
        for number, cases in enumerate(proof.batches(exercise), 1):
            yield pytest.param(
                exercise, cases, id=f"{answers.title(exercise)}-{number}", marks=answers.marks(exercise)
            )


@pytest.mark.parametrize(("exercise", "cases"), list(matrix()))
def test_each_answer_gets_its_verdict(generator, witness, exercise, cases):
    attempts = witness.attempt(generator, exercise, cases)
    print(*attempts, sep="\n")
    assert [str(attempt) for attempt in attempts if not attempt.as_declared] == []
