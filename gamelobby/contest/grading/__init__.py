"""From what each student's bot achieved to grades, for a folder and for a hosted tournament alike.

Nothing here reads or writes a file. See docs/grades.md.
"""

from .gradebook import Grades, grade
from .scheme import Scheme, baseline_name, parse_scheme
from .students import HandIn, Loss, Score, Student

__all__ = [
    "Grades",
    "HandIn",
    "Loss",
    "Scheme",
    "Score",
    "Student",
    "baseline_name",
    "grade",
    "parse_scheme",
]
