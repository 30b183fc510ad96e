import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../package-root.ts";
import { tempDir } from "../testing/cli.ts";
import { nativeAliases } from "./native.ts";

const ODD = `it's "\\ \n 😀\uFEFF`;
const ofList = (rule) => ({ tool: "t", command: "list", ...rule });
const FLAGS = [
  { type: "alias", of: "param", from: "--status", to: "--state" },
  { type: "alias", of: "param", from: "-S", to: "--state" },
  { type: "alias", of: "param", from: "--every", to: "-a" },
  { type: "normalize", param: "--state", values: { Done: "closed", [ODD]: "open" } },
  { type: "normalize", param: "--label", list: true, values: { defect: "bug" } },
  { type: "ignore", param: "--no-pager" },
].map(ofList);
const COMMAND = { type: "alias", of: "command", tool: "t", from: "ls", to: "list" };

const CALLS = [
  [["list", "--state", "open"], "open false -"],
  [["ls", "--status=DONE", "--every"], "closed true -"],
  [["list", "-S", ODD, "--label", "ui,Defect"], "open false ui,bug"],
  [["add", "--label", "defect"], "defect"],
];

function expectAliases(program, ...first) {
  const run = (args) => execFileSync(program, [...first, ...args], { encoding: "utf8" }).trim();
  expect(CALLS.map(([args]) => run(args))).toEqual(CALLS.map(([, printed]) => printed));
  expect(run(["list", "--help"]).match(/--(state|status|every)/g)).toEqual(["--state"]);
}

const PYTHON = {
  click: `import click
root = click.Group("t")
@root.command("list")
@click.option("--state", type=click.Choice(["open", "closed"]), required=True)
@click.option("-a", "everything", is_flag=True)
@click.option("--label", default="-")
def listing(state, everything, label): print(state, str(everything).lower(), label)
@root.command()
@click.option("--label")
def add(label): print(label)`,
  typer: `import enum, typer
app = typer.Typer()
State = enum.Enum("State", {"open": "open", "closed": "closed"})
@app.command("list")
def listing(state: State = typer.Option(...), everything: bool = typer.Option(False, "-a"), label: str = "-"):
    print(state.value, str(everything).lower(), label)
@app.command()
def add(label: str = ""): print(label)
root = typer.main.get_command(app)`,
};

for (const [library, program] of Object.entries(PYTHON)) {
  // Debian's packages serve only its own Python.
  const python = ["python3", "/usr/bin/python3"].find(
    (name) => spawnSync(name, ["-c", `import ${library}`]).status === 0,
  );
  test.runIf(python)(`the click aliases work in ${library}`, () => {
    const script = `${program}
command = root
${nativeAliases([COMMAND], "click").code}
command = root.commands["list"]
${nativeAliases(FLAGS, "click").code}
root()`;
    expectAliases(python, "-c", script);
  });
}

const GO = `package main

import ("fmt"; "os"; "github.com/spf13/cobra")

func main() {
	root := &cobra.Command{Use: "t"}
	label := root.PersistentFlags().String("label", "-", "")
	list := &cobra.Command{Use: "list", Run: func(cmd *cobra.Command, _ []string) {
		state, _ := cmd.Flags().GetString("state")
		all, _ := cmd.Flags().GetBool("all")
		fmt.Println(state, all, *label)
	}}
	list.Flags().String("state", "", "")
	list.Flags().BoolP("all", "a", false, "")
	list.Flags().StringSlice("tag", nil, "")
	list.MarkFlagRequired("state")
	root.AddCommand(list, &cobra.Command{Use: "add", Run: func(*cobra.Command, []string) { fmt.Println(*label) }})
	addAliases(root)
	if root.Execute() != nil { os.Exit(2) }
}`;

const GOPATH = ["/usr/share/gocode", packagePath(".cache/cobra/usr/share/gocode")].find((folder) =>
  existsSync(join(folder, "src/github.com/spf13/cobra")),
);

test.runIf(GOPATH && spawnSync("go", ["version"]).status === 0)(
  "the cobra aliases work in cobra, where the longer path wins",
  () => {
    const wider = [
      { type: "alias", of: "param", tool: "t", from: "--status", to: "--label" },
      { type: "normalize", tool: "t", param: "--state", values: { done: "open" } },
      { type: "normalize", tool: "t", param: "--tag", values: { defect: "bug" } },
      { type: "normalize", tool: "t", command: "list", param: "--tag", values: { fault: "bug" } },
      { type: "normalize", tool: "other", param: "--label", values: { defect: "wrong" } },
    ];
    const cwd = tempDir();
    writeFileSync(join(cwd, "main.go"), GO);
    writeFileSync(join(cwd, "aliases.go"), nativeAliases([...wider, COMMAND, ...FLAGS], "cobra").code);
    const env = {
      ...process.env,
      GOPATH,
      GO111MODULE: "off",
      CGO_ENABLED: "0",
      GOCACHE: packagePath(".cache/go"),
    };
    execFileSync("go", ["build", "-o", "t", "main.go", "aliases.go"], { cwd, env });
    expectAliases(join(cwd, "t"));
    for (const flag of ["--help", "--wrong"]) {
      const { stdout, stderr } = spawnSync(join(cwd, "t"), ["list", flag], { encoding: "utf8" });
      expect(stdout + stderr).toMatch(/--tag strings *\n/);
    }
  },
);
