"""The recipes of docs/ci.md. Their commands run for real, and the few actions
and variables of each service that they use are played by the test."""
import re
import shutil

import yaml

from workspace import BUGGY, FIX, Workspace, code_blocks

RECIPES = {text.split()[1]: text for text in code_blocks("docs/ci.md", "yaml")}


class Recipes(Workspace):
    def setUp(self):
        super().setUp()
        self.write_project(text=BUGGY.replace(*FIX))
        self.write(".gitignore", "build\n")
        self.commit()
        self.write_program(text=BUGGY.replace("[100]", "[1000]"))
        self.commit()
        self.artifacts = self.base / "artifacts"
        self.artifacts.mkdir()
        self.summary = self.base / "summary.md"
        self.env["GITHUB_STEP_SUMMARY"] = str(self.summary)
        self.env["GIT_CONFIG_GLOBAL"] = str(self.base / "gitconfig")

    def run_job(self, job, shard=""):
        """Gives the status and the output of the last command."""
        folder = self.base / f"runner{shard}"
        values = {"matrix.shard": shard}

        def expand(text):
            return re.sub(r"\$\{\{ (.*?) \}\}", lambda match: str(values[match[1]]), text)

        status, output = 0, ""
        for step in job["steps"]:
            action, given = step.get("uses", "").split("@")[0], step.get("with", {})
            if status and "cancelled()" not in step.get("if", ""):
                continue
            if action == "actions/checkout":
                self.call("git", "clone", "-q", "--depth", given.get("fetch-depth", 1),
                          self.work.as_uri(), folder)
            elif action in ("actions/upload-artifact", "github/codeql-action/upload-sarif"):
                uploaded = expand(given.get("path") or given["sarif_file"])
                shutil.copy(folder / uploaded, self.artifacts)
            elif action == "actions/download-artifact":
                shutil.copytree(self.artifacts, folder / given["path"])
            else:
                output = self.call("bash", "-e", "-c", expand(step["run"]), cwd=folder, status=None)
                status = self.status
        return status, output

    def jobs(self, workflow):
        return yaml.safe_load(RECIPES[f".github/workflows/{workflow}.yml"])["jobs"]

    def test_github_uploads_sarif_and_fails(self):
        self.assertEqual(self.run_job(self.jobs("lint")["lint"])[0], 1)
        [result] = self.read_json(self.artifacts / "awaitlens.sarif")["runs"][0]["results"]
        self.assertEqual(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
                         "main.cpp")

    def test_github_summarises_growth(self):
        status, output = self.run_job(self.jobs("frames")["frames"])
        self.assertEqual(status, 1, output)
        self.assertIn("::warning file=main.cpp,line=10,", output)
        self.assertRegex(self.summary.read_text(), r"store.*buffer")

    def test_github_shards_and_merges(self):
        jobs = self.jobs("shards")
        for shard in jobs["analyse"]["strategy"]["matrix"]["shard"]:
            status, output = self.run_job(jobs["analyse"], shard)
            self.assertEqual(status, 0, output)
        status, output = self.run_job(jobs["lint"])
        self.assertEqual(status, 1, output)
        self.assertIn("::warning file=main.cpp,line=10,", output)

    def test_workflows_pass_actionlint(self):
        program = self.conda_tool("actionlint", "actionlint")
        self.call(program, *(self.write(name, text) for name, text in RECIPES.items()
                             if name.startswith(".github/")))

    def test_gitlab_reports_code_quality(self):
        job = yaml.safe_load(RECIPES[".gitlab-ci.yml"])["awaitlens"]
        self.call("bash", "-e", "-c", "\n".join(job["script"]), status=1)
        [issue] = self.read_json(job["artifacts"]["reports"]["codequality"])
        self.assertEqual(issue["location"], {"path": "main.cpp", "lines": {"begin": 10}})

    def test_pre_commit_stops_the_bug(self):
        self.write(".pre-commit-config.yaml", RECIPES[".pre-commit-config.yaml"])
        self.call("cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.assertIn("dangling-argument", self.call("pre-commit", "run", "-a", status=1))
        self.write_program(text=BUGGY.replace(*FIX))
        self.assertIn("Passed", self.call("pre-commit", "run", "-a"))
