"""The lint against AddressSanitizer, on generated programs."""
from workspace import SOURCE, Workspace


class Judge(Workspace):
    def test_no_safe_program_is_flagged_and_most_failing_ones_are(self):
        table = self.call(SOURCE / "scripts/judge", "--seed=1", "--count=150", "--least=0.9")
        self.assertRegex(table, r"\| all \| [1-9]\d of \d+ \| 0 of [1-9]\d+ \| 0 \|")
