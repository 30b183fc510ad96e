import { pathWords } from "../../runtime/commands.ts";
import type { CommandContract, Contract } from "../../runtime/contract.ts";
import { combineFragments } from "../combine.ts";
import type { HelpPage } from "./page.ts";

function settle({ style, command, children }: HelpPage, described: ReadonlySet<string>): CommandContract {
  const words = pathWords(command.path);
  // Commander takes a parent's flags anywhere, yet shows them on the parent's page only.
  const lacksParent =
    style === "commander" && words.some((_, at) => !described.has(words.slice(0, at).join(" ")));
  // Cobra and oclif show a command's aliases on its own page only.
  const lacksChild = ["cobra", "oclif"].includes(style) && children.some(({ path }) => !described.has(path));
  return {
    ...command,
    complete: command.complete && !lacksParent,
    subcommandsComplete: command.subcommandsComplete && !lacksChild,
  };
}

export function contractOfPages(pages: readonly HelpPage[]): Contract {
  const described = new Set(pages.map((page) => page.command.path));
  // A command's own page knows it better than a line of an overview does.
  const listed = (child: CommandContract): CommandContract =>
    described.has(child.path) ? { path: child.path, aliases: child.aliases, summary: child.summary } : child;
  return combineFragments(
    pages.map((page) => ({
      form: "argv",
      commands: [settle(page, described), ...page.children.map(listed)],
    })),
  );
}
