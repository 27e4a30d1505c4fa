"""The edits of shrink against what generated programs print."""
from workspace import SOURCE, Workspace


class JudgeShrink(Workspace):
    def judge(self, *options, status):
        # The sources that the judge keeps then go with the workspace.
        self.env["TMPDIR"] = str(self.work)
        return self.call(SOURCE / "scripts/judge-shrink", *options, status=status)

    def test_safe_edits_change_no_program(self):
        table = self.judge("--seed=1", "--count=80", status=0)
        self.assertRegex(table, r"\| programs edited \| [2-8]\d \|")
        self.assertIn("| changed | 0 |", table)

    def test_edits_marked_for_review_are_caught(self):
        table = self.judge("--seed=6", "--count=20", "--all-edits", status=1)
        self.assertRegex(table, r"(?m)^p\d+ of seed 6,")
        self.assertRegex(table, r"prints .* in place of")
        self.assertIn("Sanitizer: stack-use-after", table)
        self.assertTrue(list(self.work.glob("judge-shrink-*/p*.edited.cpp")))
