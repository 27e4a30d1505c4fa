"""action.yml and the pre-commit hook. The action's scripts run for real; the test plays
GitHub's runner, its other actions and its `gh`."""
import hashlib
import platform
import re
import shutil
import tarfile
import textwrap

import yaml

from workspace import AWAITLENS, BUGGY, FIX, SOURCE, Workspace, code_blocks

ACTION = yaml.safe_load((SOURCE / "action.yml").read_text())
GH = """#!/bin/bash -e
[[ $GH_REPO == owner/tool && $1 == release && ${*: -1} == v1 ]]
cp "$RELEASED"/$6 "$4"
"""


def evaluate(expression, context):
    python = re.sub(r"\b(?:inputs|github|runner|steps)\.[\w.-]+",
                    lambda name: repr(context.get(name[0]) or ""), expression)
    for operator, word in (("!cancelled()", "True"), ("&&", "and"), ("||", "or")):
        python = python.replace(operator, word)
    return eval(python)


class Action(Workspace):
    def setUp(self):
        super().setUp()
        self.write_project(text=BUGGY.replace(*FIX))
        self.write(".gitignore", "build\n")
        self.commit()
        self.write_program(text=BUGGY.replace("[100]", "[1000]"))
        self.head = self.commit()
        self.released = self.base / "released"
        (self.released / "top/bin").mkdir(parents=True)
        (self.released / "top/bin/awaitlens").symlink_to(AWAITLENS)
        self.archive = self.released / f"awaitlens-1-linux-{platform.machine()}.tar.xz"
        with tarfile.open(self.archive, "w:xz") as archive:
            archive.add(self.released / "top", "top")
        self.digest = hashlib.sha256(self.archive.read_bytes()).hexdigest()
        (self.released / f"{self.archive.name}.sha256").write_text(f"{self.digest}  x\n")
        (self.released / "gh").write_text(GH)
        (self.released / "gh").chmod(0o755)
        self.path = self.env["PATH"].replace(str(AWAITLENS.parent), str(self.released))
        self.runner = self.base / "the runner"
        self.call("git", "clone", "-q", "--depth=1", self.work.as_uri(), self.runner)
        self.call("cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", cwd=self.runner)
        self.summary, self.uploaded = self.base / "summary.md", None

    def play(self, event="push", **inputs):
        """Gives the names of the steps that failed, and all output."""
        added = self.base / "path"
        added.write_text("")
        context = {f"inputs.{name}": inputs.get(name.replace("-", "_"), each.get("default"))
                   for name, each in ACTION["inputs"].items()}
        context |= {"github.action_repository": "owner/tool", "github.action_ref": "v1",
                    "github.event_name": event, "runner.temp": str(self.base),
                    "steps.lint.outcome": "skipped"}

        def expand(text):
            return re.sub(r"\$\{\{ (.*?) \}\}", lambda used: str(evaluate(used[1], context)), text)

        self.env |= {"RUNNER_TEMP": str(self.base), "GITHUB_PATH": str(added),
                     "GITHUB_SHA": self.head, "GITHUB_STEP_SUMMARY": str(self.summary),
                     "RELEASED": str(self.released)}
        failed, output = [], ""
        for step in ACTION["runs"]["steps"]:
            if expand(step.get("if", str(not failed))) != "True":
                continue
            if "run" in step:
                self.env |= {name: expand(value) for name, value in step["env"].items()}
                self.env["PATH"] = ":".join([*added.read_text().splitlines(), self.path])
                output += self.call("bash", "-eo", "pipefail", "-c", step["run"], status=None,
                                    cwd=self.runner)
                context[f"steps.{step.get('id')}.outcome"] = "ran"
                failed += [step["name"]] * (self.status != 0)
            elif "upload-sarif" in step["uses"]:
                self.uploaded = self.read_json(expand(step["with"]["sarif_file"]))
        return failed, output

    def test_a_release_is_fetched_and_its_findings_are_uploaded(self):
        self.assertEqual(self.play()[0], ["Lint"])
        self.assertEqual(len(self.uploaded["runs"][0]["results"]), 1)
        self.assertFalse(self.summary.exists())

    def test_a_pull_request_gets_the_frames_that_grew(self):
        failed, _ = self.play("pull_request", archive=str(self.archive), fail_on_growth="64",
                              arguments="--checks\n-*,frame-too-large\n\n")
        self.assertEqual(failed, ["Compare frames"])
        self.assertRegex(self.summary.read_text(), r"store.*buffer")

    def test_a_wrong_checksum_runs_nothing(self):
        failed, output = self.play("pull_request", sha256="0" * 64)
        self.assertEqual((failed, self.uploaded), (["Install"], None))
        self.assertIn("checksum", output)
        self.assertEqual(self.play(sha256=self.digest.upper())[0], ["Lint"])

    def test_inputs_stay_text(self):
        odd = "a $(touch made) `touch made`; *"
        shutil.copytree(self.runner / "build", self.runner / odd)
        failed, output = self.play(build=odd, arguments=f"--exclude\n{odd}", upload_sarif="false")
        self.assertEqual((failed, self.uploaded), (["Lint"], None))
        self.assertIn("::warning file=main.cpp,line=10,", output)
        self.assertFalse((self.runner / "made").exists())
        self.assertNotRegex(str([step.get("run") for step in ACTION["runs"]["steps"]]), r"\$\{\{")

    def test_the_action_and_the_release_pass_actionlint(self):
        program = self.conda_tool("actionlint", "actionlint")
        shutil.copy(SOURCE / "action.yml", self.work)
        [usage] = code_blocks("docs/installing.md", "yaml")[:1]
        steps = textwrap.indent(usage.replace("OWNER/awaitlens@TAG", "./"), "      ")
        job = "jobs:\n  lint:\n    runs-on: ubuntu-latest\n    steps:\n"
        # actionlint reads the steps only of a workflow.
        inputs = {"inputs": {name: {"type": "string"} for name in ACTION["inputs"]}}
        inlined = yaml.safe_dump({"on": {"workflow_call": inputs}, "jobs": {"lint": {
            "runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}}})
        self.call(program, SOURCE / ".github/workflows/release.yml",
                  self.write(".github/workflows/use.yml", f"on: push\n{job}{steps}"),
                  self.write(".github/workflows/inlined.yml", inlined))

    def test_the_hook_of_this_repository_stops_the_bug(self):
        shutil.copy(SOURCE / ".pre-commit-hooks.yaml", self.work)
        revision = self.commit()
        usage = code_blocks("docs/installing.md", "yaml")[1]
        (self.runner / ".pre-commit-config.yaml").write_text(
            usage.replace("REPOSITORY", str(self.work)).replace("TAG", revision))
        self.assertIn("dangling-argument",
                      self.call("pre-commit", "run", "-a", status=1, cwd=self.runner))
