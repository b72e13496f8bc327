"""Speed is shown here, never in the tests."""
