import type { Dialect } from "../complaint.ts";
import { argparse } from "./argparse.ts";
import { bundlers } from "./bundlers.ts";
import { clap } from "./clap.ts";
import { click } from "./click.ts";
import { cobra } from "./cobra.ts";
import { commander } from "./commander.ts";
import { common } from "./common.ts";
import { cpp } from "./cpp.ts";
import { curl } from "./curl.ts";
import { dotnet } from "./dotnet.ts";
import { git } from "./git.ts";
import { gnu } from "./gnu.ts";
import { goFlag } from "./go-flag.ts";
import { jvm } from "./jvm.ts";
import { oclif } from "./oclif.ts";
import { packages } from "./packages.ts";
import { ruby } from "./ruby.ts";
import { tsc } from "./tsc.ts";
import { yargs } from "./yargs.ts";

/** The first sentence that fits both the output and the call wins, so the general ones come last. */
export const PARSER_WORDINGS: Dialect = [
  argparse,
  click,
  clap,
  cobra,
  goFlag,
  commander,
  yargs,
  oclif,
  gnu,
  git,
  curl,
  packages,
  tsc,
  jvm,
  ruby,
  dotnet,
  bundlers,
  cpp,
  common,
].flat();
