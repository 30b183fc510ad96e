import { BROKEN_REGEX } from "../../diagnose/argv/embedded.ts";

/** `cue` finds the part of an error that a hint can wait for, which holds none of the caller's text. */
interface Cure {
  cue: RegExp;
  advice: string;
}

const INLINE_CODE: Cure = {
  cue: /(?:Syntax|Name|Reference)Error|syntax error|unterminated|is not defined/,
  advice:
    "If the code was an argument, the shell may have changed its quotes, $ or line breaks. Put it in a file, or in a here-document opened by <<'EOF', with no escapes.",
};

/** For text that did not reach its reader whole, by the cause that diagnosis names. */
export const CURES = new Map<string, Cure>(
  Object.entries({
    backticks: {
      cue: /command not found/,
      advice:
        "The shell runs whatever stands between backticks, even in double quotes. Put such text in single quotes, or in a file.",
    },
    "leading =": {
      cue: /= not found/,
      advice: "zsh looks up a word that starts with = as a program. Put it in quotes.",
    },
    "leading dash": {
      cue: /unrecognized (?:option|flag)|unknown (?:option|flag)|invalid option/,
      advice: "An argument that starts with a dash is read as a flag. Put -- before it.",
    },
    "unbalanced quote": {
      cue: /unmatched|unexpected EOF while looking for matching|Unterminated quoted string/,
      advice: "A quote was never closed. Put the text in single quotes, and write each ' in it as '\\''.",
    },
    "split message": {
      cue: /error: pathspec/,
      advice:
        "A quote inside the message may have ended it early. Write it to a file, and pass that with -F.",
    },
    "regular expression": {
      cue: BROKEN_REGEX,
      advice:
        "The pattern is a regular expression. Write [(], [{] or [*] for such a character itself, and close each group and bracket.",
    },
    JSON: {
      cue: /JSONDecodeError|parse error|invalid character|[a-z]+ JSON/i,
      advice:
        "JSON needs double quotes around keys and text. In a shell put single quotes around the whole, or build it with jq -n --arg.",
    },
    "jq syntax": {
      cue: /jq: error: syntax error/,
      advice:
        'In jq, put parentheses around a computed value of an object, end each if with end, and write a key with punctuation as .["a-b"].',
    },
    "nested quotes": INLINE_CODE,
    "inline code": INLINE_CODE,
    "inline code syntax": INLINE_CODE,
    "perl program": INLINE_CODE,
  }),
);
