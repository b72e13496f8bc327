"""Testing other programs: boards that find mistakes, a runner, and a shrinker."""
