import type { Scalar } from "../calls/json.ts";

/** What a value may be. An absent field means "not known", never "nothing allowed". */
export interface Shape {
  /** `switch` is a flag that takes no value. */
  type?: "string" | "number" | "integer" | "boolean" | "array" | "object" | "switch";
  values?: Scalar[];
  minimum?: number;
  maximum?: number;
  nullable?: boolean;
  items?: Shape;
  fields?: Param[];
  /** `fields` lists every field there is. */
  complete?: boolean;
  /** The name of a shape in the contract's `types`, which may be recursive. */
  ref?: string;
}

export interface Param extends Shape {
  /** A flag with its dashes, a JSON key, or a positional argument's printed name. */
  name: string;
  /** Other real spellings, such as `-s`. */
  aliases?: string[];
  /** Set on a positional argument: its place among them, from 0. */
  position?: number;
  required?: boolean;
  repeats?: boolean;
  /** The flag's value may be left out, and is then only taken after `=`. */
  optionalValue?: boolean;
  /** The subcommands accept it too. */
  inherited?: boolean;
  /** Where an HTTP parameter travels. */
  in?: "query" | "path" | "body";
  /** The arguments of a GraphQL field. */
  args?: Param[];
  summary?: string;
  /** What its description goes on to say, where units and the meanings of codes often stand. */
  details?: string;
  /** The word that stands for a flag's value in help, if it is not the flag's name or a type: `hours` in `--every <hours>`. */
  placeholder?: string;
}

export interface CommandContract {
  /**
   * Words joined by spaces: `issue list`; "" for the program itself; an MCP tool's name;
   * `GET /pages/{id}` for HTTP; `query issues` for GraphQL.
   */
  path: string;
  /** Other real spellings of the last word. */
  aliases?: string[];
  summary?: string;
  /** Absent when the command is only known to exist. */
  params?: Param[];
  /** `params` lists every parameter there is. */
  complete?: boolean;
  /** The contract lists every command directly beneath this one. */
  subcommandsComplete?: boolean;
  /** It takes the beginning of a long flag for the flag, where only one begins so. */
  abbreviates?: boolean;
  /** The GraphQL type that the command returns, in `types`. */
  returns?: string;
  effect?: "harmless" | "destructive";
  safeToRepeat?: boolean;
}

/** A tool's real interface. */
export interface Contract {
  form: "argv" | "json" | "http" | "graphql";
  toolVersion?: string;
  commands: CommandContract[];
  types?: Record<string, Shape>;
}
