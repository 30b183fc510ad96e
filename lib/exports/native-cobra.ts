import { groupBy } from "../memo.ts";
import { lastWordOf } from "../rules/paths.ts";
import { pathWords } from "../runtime/commands.ts";
import type { NativeRule } from "./native-form.ts";

const HEAD = `// Put this file in the package of your root command, and call addAliases(root) before root.Execute().
package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)
`;

const HELPERS = `type aliasValue struct {
	pflag.Value
	set func(string) error
}

func (value aliasValue) Set(text string) error { return value.set(text) }

// commandsAt lists the command at a path, first, and all beneath it.
func commandsAt(cmd *cobra.Command, path string) (found []*cobra.Command) {
	name, rest, _ := strings.Cut(path, " ")
	if path == "" {
		found = append(found, cmd)
	}
	for _, child := range cmd.Commands() {
		if path == "" || child.Name() == name || child.HasAlias(name) {
			found = append(found, commandsAt(child, rest)...)
		}
	}
	return found
}

func flagOf(cmd *cobra.Command, name string) *pflag.Flag {
	cmd.InheritedFlags() // This merges the persistent flags into Flags().
	if strings.HasPrefix(name, "--") {
		return cmd.Flags().Lookup(name[2:])
	}
	return cmd.Flags().ShorthandLookup(name[1:])
}

func aliasCommand(root *cobra.Command, path, alias string) {
	if found := commandsAt(root, path); len(found) > 0 {
		found[0].Aliases = append(found[0].Aliases, alias)
	}
}

func aliasFlag(root *cobra.Command, path, from, to string) {
	for _, cmd := range commandsAt(root, path) {
		flags, real := cmd.Flags(), flagOf(cmd, to)
		if real == nil || flagOf(cmd, from) != nil {
			continue
		}
		set := func(text string) error { return flags.Set(real.Name, text) }
		alias := pflag.Flag{Name: strings.TrimPrefix(from, "--"), Hidden: true, NoOptDefVal: real.NoOptDefVal, Value: aliasValue{real.Value, set}}
		if alias.Name == from {
			alias.Shorthand = from[1:]
		}
		flags.AddFlag(&alias)
	}
}

func mapValues(root *cobra.Command, path, name string, list bool, words map[string]string) {
	for _, cmd := range commandsAt(root, path) {
		flags, real := cmd.Flags(), flagOf(cmd, name)
		if real == nil {
			continue
		}
		own := real.Value
		real.Value = aliasValue{own, func(text string) error {
			items := []string{text}
			if list {
				items = strings.Split(text, ",")
			}
			for at, item := range items {
				// A persistent flag also serves commands outside the path, whose flags are the ones parsed then.
				if word, known := words[strings.ToLower(item)]; known && flags.Parsed() {
					items[at] = word
				}
			}
			return own.Set(strings.Join(items, ","))
		}}
		// pflag knows an empty default by the value's type, so the help is shown the real value.
		plain := func() (restore func()) {
			mapped := real.Value
			real.Value = own
			return func() { real.Value = mapped }
		}
		help, usage := root.HelpFunc(), root.UsageFunc()
		root.SetHelpFunc(func(cmd *cobra.Command, args []string) { defer plain()(); help(cmd, args) })
		root.SetUsageFunc(func(cmd *cobra.Command) error { defer plain()(); return usage(cmd) })
	}
}
`;

/** A JSON string is a Go string too, but for a byte order mark, which Go refuses in a file. */
const go = (value: string): string => JSON.stringify(value).replaceAll("\uFEFF", "\\ufeff");

function statement(rule: NativeRule): string {
  const path = go(rule.command ?? "");
  if (rule.type === "alias") {
    return rule.of === "command"
      ? `aliasCommand(root, ${go(rule.to)}, ${go(lastWordOf(rule.from))})`
      : `aliasFlag(root, ${path}, ${go(rule.from)}, ${go(rule.to)})`;
  }
  const words = new Map(Object.entries(rule.values).map(([from, to]) => [from.toLowerCase(), String(to)]));
  const pairs = Array.from(words, ([from, to]) => `${go(from)}: ${go(to)}`).join(", ");
  return `mapValues(root, ${path}, ${go(rule.param)}, ${rule.list === true}, map[string]string{${pairs}})`;
}

/** So that the longer path wins: a flag's first alias stays, and its last mapping runs first. */
const turnOf = (rule: NativeRule): number =>
  pathWords(rule.command).length * (rule.type === "alias" ? -1 : 1);

/** A whole file, since Go allows no methods inside a function. */
export function cobraFile(rules: NativeRule[]): string {
  const tools = [...groupBy(rules, ({ tool }) => tool)];
  const body = tools.flatMap(([tool, own]) => {
    const lines = own.toSorted((a, b) => turnOf(a) - turnOf(b)).map(statement);
    return tools.length > 1
      ? [`if root.Name() == ${go(tool)} {`, ...lines.map((line) => `\t${line}`), "}"]
      : lines;
  });
  return `${HEAD}\nfunc addAliases(root *cobra.Command) {\n${body.map((line) => `\t${line}\n`).join("")}}\n\n${HELPERS.trimEnd()}`;
}
