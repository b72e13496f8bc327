"""Testing other programs: building and running them, hunting for mistakes, and grading."""
