import { expect, test } from "vitest";
import { bundleFrom } from "../../../bench/proposals/learn.ts";
import { shellInvocations } from "../../calls/invocation.ts";
import { contractFor } from "../../contracts/subset.ts";
import { decide } from "../../runtime/decide.ts";
import { findViolations } from "../../runtime/violations.ts";
import { flag, group, leaf } from "../../testing/commands.ts";

// Each guess that must not be mended stands beside a like one that is.

const needed = (name, summary?, more = {}) => flag(name, summary, { required: true, ...more });
const second = (name) => ({ name, position: 1, required: true });
const whole = { type: "integer" };
const states = { values: ["open", "closed"] };

const reel = {
  form: "argv",
  commands: [
    ...["", "clip", "playlist", "user", "vault"].map((path) => group(path)),
    leaf(
      "clip upload <file>",
      "Upload a clip",
      needed("--title"),
      flag("--description", "Public description"),
      flag("--visibility", "", { values: ["public", "private"] }),
    ),
    leaf(
      "clip update <id>",
      "Update a clip",
      flag("--state", "", states),
      flag("--description"),
      flag("--rating"),
    ),
    leaf("clip trim <id>", "Cut a clip", flag("--start"), flag("--output", "File to write")),
    leaf("clip export <id>", "Export a clip", flag("--output", "File to write")),
    leaf("clip convert <src>", "Convert a clip", second("dst")),
    leaf(
      "clip build <id>",
      "Build a clip",
      flag("--target", "Player to support"),
      flag("--cache-dir", "Directory for parts"),
      flag("--script-path"),
    ),
    leaf("playlist add <playlist>", "Add a clip to a playlist", second("clip")),
    leaf("user add <name>", "Add a user", flag("--role", "", { values: ["read", "admin"] })),
    leaf("user list", "List users", flag("--team", "Team name")),
    leaf(
      "user invite <name>",
      "Invite a user",

      flag("--origin", "Where they came from"),
    ),
    leaf("vault inspect <name>", "Record an inspection", flag("--depth", "brief, usual or thorough")),
    leaf("clip return <id>", "Check a clip in"),
    leaf("vault tidy <name>", "Tidy a vault", flag("--keep", "How many to keep", whole)),
    leaf("playlist import <file>", "Read a playlist from a file"),
    leaf(
      "vault create <name>",
      "Create a vault",
      flag("--memory", "Memory in MiB", whole),
      flag("--keep", "", whole),
      flag("--mode", "", { values: ["merge", "mirror"] }),
    ),
    leaf("totals", "Add up the views", flag("--since", "First day")),
    leaf("sync <src>", "Make source and target alike", second("dst"), flag("--exclude")),
    leaf("move <src>", "Move files", second("dst"), flag("--backup-dir")),
    leaf(
      "vault update <name>",
      "Update a vault",
      flag("--autostop", "", { values: ["stop", "hold"] }),
      flag("--dry-run", "", { values: ["client", "server"] }),
    ),
    leaf("sow <crop>", "Sow a crop", needed("--bed")),
    leaf("vault reinit <name>", "Begin again"),
    leaf("vault logs", "Print the logs of a vault"),
    leaf("vault copy <source>", "Copy all clips", second("target")),
    leaf("vault restart <name>", "Restart a vault", flag("--key-file"), flag("--team", "Team name")),
    leaf("user edit <name>", "Edit a user", flag("--labels", "Comma-separated")),
    leaf("backup", "Back up", flag("--host", "Label for the copy"), flag("--env", "Set NAME=VALUE")),
    leaf("serve", "Serve clips", flag("--host", "Address to listen on")),
  ],
};

const till = {
  form: "json",
  commands: [
    group(""),
    leaf("create_refund", "Refund a payment", needed("payment_id"), flag("amount", "", whole)),
    leaf(
      "update_plan",
      "Update a plan",
      needed("plan_id"),
      flag("quantity", "New number of seats", whole),
      flag("price_id", "New price"),
      flag("status", "", { values: ["active", "canceled"] }),
      flag("members", "Replaces the list", { type: "array" }),
    ),
    leaf(
      "place_order",
      "Place an order",
      needed("price", "", { type: "number" }),
      needed("amount", "", whole),
    ),
    leaf("link_case", "Link a case", needed("case_id", "Its id, which is not its number")),
    leaf("search_emails", "Search the mailbox", flag("query")),
    leaf("open_notes", "Open notes by their names", needed("names")),
    leaf("request_robot_review", "Request a robot review of it", needed("change_id")),
    leaf("get_change_comments", "Get comments from a change", needed("change_id")),
    leaf("update_change", "Update a change", needed("change_id"), flag("state", "", states)),
    leaf("merge_change", "Merge a change", needed("change_id")),
    leaf("get_email", "Get one email", needed("message_id")),
    leaf(
      "send_email",
      "Send an email",
      needed("to", "Recipient address"),
      flag("urgent", "", { type: "boolean" }),
    ),
    leaf("list_events", "List events", flag("time_min", "Start of range"), flag("time_max", "End of range")),
    leaf(
      "respond_to_event",
      "Answer an invitation",
      needed("event_id"),
      needed("response", "", { values: ["accepted", "declined"] }),
    ),
    leaf("create_transfer", "Move money", needed("source_account"), needed("destination_account")),
    leaf("create_customer", "Create a customer", needed("name"), needed("email")),
    leaf(
      "update_variant",
      "Update a variant",
      needed("variant_id"),
      flag("sku"),
      flag("price"),
      flag("note"),
    ),
    leaf(
      "get_orders",
      "Get orders",
      flag("since_id"),
      flag("product_id"),
      flag("shipping_status", "", { values: ["partial", "sent"] }),
    ),
    leaf("close_order", "Close an order", needed("order_id")),
    leaf("complete_draft", "Complete a draft", needed("draft_id")),
    leaf("log_work", "Log work", needed("time_spent"), flag("ticket")),
    leaf("get_sprints_from_board", "Get sprints", needed("board_id")),
    leaf("post_message", "Post a message", needed("text")),
    leaf("add_employee", "Add an employee", needed("manager_email")),
    leaf("add_guest", "Add a guest", needed("invitee_email")),
    leaf("tag_customer", "Add tags to a customer", needed("customer_id"), needed("tags")),
    leaf("update_product", "Update a product", needed("product_id"), flag("tags", "", { type: "array" })),
    leaf("create_quote", "Create a quote", flag("currency"), {
      ...needed("customer", "", { type: "object", complete: true }),
      fields: [needed("email"), flag("note")],
    }),
    leaf("put_file", "Store a file", needed("path"), needed("content")),
  ],
};

const contracts = new Map(Object.entries({ reel, till }));
const { rules, ...rest } = bundleFrom([], contracts);
const tools = [...contracts].map(([name, contract]) => ({
  name,
  contract: contractFor(
    contract,
    rules.filter(({ tool }) => tool === name),
  ),
}));

function isMended(call) {
  const sent =
    typeof call === "string"
      ? { argv: shellInvocations(`reel ${call}`)[0].argv }
      : { tool: `till/${call[0]}`, input: call[1] };
  const { outcome, argv, tool, input } = decide({ ...rest, tools, rules }, sent);
  const left = argv ? findViolations({ argv }, reel) : findViolations({ name: tool.slice(5), input }, till);
  return outcome === "rewrite" && left.length === 0;
}

test.each([
  ["clip close 7 --body Fixed", "clip close 7 --rating 3"],
  ["user add ana --like admin", "user add --username ana --access admin"],
  ["vault create a --host mirror", "vault create a --flavour mirror"],
  ["clip check 7", "clip checkin 7"],
  ["vault show a", "inspect vault a"],
  ["playlist show best", "import playlist best"],
  ["user invite ana --location Oslo", "user invite ana --origins fair"],
  ["vault tidy a --count 5", "vault tidy a --retain 5"],
  ["vault inspect a --brief usual", "vault inspect a --brief"],
  ["vault create a --ram 4", "vault create a --memory-mib 4"],
  ["vault create a --retention 30", "vault create a --retain 30"],
  ["clip upload a.mp4 b.mp4", "clip upload a.mp4 Holiday"],
  ["clip upload a.mp4 private", "clip upload a.mp4 --title A private"],
  ["clip upload a.mp4 --title A --notes mine", "clip upload a.mp4 --title A --details ours"],
  ["clip trim 7 --start 1 --to 30", "clip export 7 --outfile a.mp4"],
  ["clip convert a.mov --to mp4", "clip transcode a.mov -o b.mp4"],
  ["clip build 7 --dest out", "clips build 7"],
  ["clip build 7 --directory a", "clip build 7 --cache-directory a"],
  ["playlist create Best c7", "add playlist p1 c7"],
  ["clip add-playlist c7 p1", "playlists add p1 c7"],
  ["user list --name ana", "user list --team-name a"],
  ["add --since 2027-01-01", "totals --from 2027-01-01"],
  ["add a b --exclude c", "sync a b --excludes c"],
  ["transfer a b", "mv a b"],
  ["move a b --dir c", "move a b --backup-folder c"],
  ["vault update a --action stop", "vault update a --auto-stop stop"],
  ["vault update a --server", "vault update a --dryRun server"],
  ["sow B3 kale", "sow kale B3"],
  ["reinit a", "vault new a"],
  ["vault history", "vault log"],
  ["vault clone a b", "vault cp a b"],
  ["restart a", "vault reboot a"],
  ["vault restart a --file b", "vault restart a --keyfile b"],
  ["vault restart a --name b", "vault restart a --team-name b"],
  ["clip export 7 --to staging", "clip export 7 --output-file a.mp4"],
  ["backup --server nas", "serve --server nas"],
  ["backup --environment prod", "backup --environment A=1"],
  ["user edit ana --tag a", "user edit ana --tags a"],
  ["user edit ana --label a", "user update ana --labels a"],
  [
    ["close_order", { order_number: "1001" }],
    ["close_order", { order_ref: "o1" }],
  ],
  [
    ["add_tag", { id: "7", tags: "sale" }],
    ["label_customer", { id: "7", tags: "sale" }],
  ],
  [
    ["update_product", { product_id: "7", tag: "sale" }],
    ["update_product", { product_id: "7", tags: "sale" }],
  ],
  [
    ["update_plan", { plan_id: "p", price: 49 }],
    ["update_plan", { plan_id: "p", priceId: 49 }],
  ],
  [
    ["create_quote", { customer: { email: "a@b.c" }, note: "by Friday" }],
    ["create_quote", { email: "a@b.c" }],
  ],
  [
    ["create_payment", { payment_id: "p" }],
    ["add_refund", { payment_id: "p" }],
  ],
  [
    ["create_refund", { payment_id: "p", amount: "25.00" }],
    ["create_refund", { payment_id: "p", amount: "25" }],
  ],
  [
    ["cancel_plan", { plan_id: "p", seats: 2 }],
    ["update_plan", { plan_id: "p", seats: 2 }],
  ],
  [
    ["update_plan", { plan_id: "p", amount: 4900 }],
    ["update_plan", { plan_id: "p", qty: 4 }],
  ],
  [
    ["update_plan", { plan_id: "p", unit_price: "49" }],
    ["update_plan", { plan_id: "p", price: "p1" }],
  ],
  [
    ["update_plan", { plan_id: "p", user: "ana" }],
    ["update_plan", { plan_id: "p", member: ["ana"] }],
  ],
  [
    ["place_order", { cost: 90, amount: 9 }],
    ["place_order", { unit_price: 10, amount: 9 }],
  ],
  [
    ["link_case", { case_number: "2" }],
    ["link_case", { case_ref: "c2" }],
  ],
  [
    ["list_mailboxes", {}],
    ["list_emails", {}],
  ],
  [
    ["create_notes", { names: "a" }],
    ["openNotes", { names: "a" }],
  ],
  [
    ["request_review", { change_id: "c" }],
    ["order_robot_review", { change_id: "c" }],
  ],
  [
    ["get_comment", { id: "55" }],
    ["get_comments", { change_id: "c" }],
  ],
  [
    ["update_change", { change_id: "c", status: "completed" }],
    ["update_change", { change_id: "c", status: "closed" }],
  ],
  [
    ["create_customer", { last_name: "Li", email: "a@b.c" }],
    ["create_customer", { full_name: "Li", user_email: "a@b.c" }],
  ],
  [
    ["get_email", { thread_id: "m" }],
    ["retrieve_email", { email_id: "m" }],
  ],
  [
    ["send_email", { sender: "a@b.c" }],
    ["send_email", { recipient: "a@b.c", is_urgent: true }],
  ],
  [
    ["list_events", { before: "2027-01-01" }],
    ["list_events", { start: "2027-01-01", to: "2027-01-02" }],
  ],
  [
    ["cancel_event", { event_id: "e" }],
    ["decline_event", { event_id: "e" }],
  ],
  [
    ["create_transfer", { account: "A", to_account: "B" }],
    ["create_transfer", { from_account: "A", to_account: "B" }],
  ],
  [
    ["update_variant", { variant_id: "1", product_id: "7" }],
    ["update_variant", { variant_id: "1", item_code: "7" }],
  ],
  [
    ["update_variant", { variant_id: "1", cost: "4" }],
    ["update_variant", { variant_id: "1", unit_price: "4" }],
  ],
  [
    ["update_variant", { variant_id: "1", reason: "typo" }],
    ["update_variant", { variant_id: "1", memo: "new" }],
  ],
  [
    ["get_orders", { since: "2027-01-01" }],
    ["get_orders", { since: "1042" }],
  ],
  [
    ["get_orders", { payment_status: "partial" }],
    ["get_orders", { state: "partial" }],
  ],
  [
    ["close_draft", { draft_id: "5" }],
    ["finish_draft", { draft_id: "5" }],
  ],
  [
    ["log_work", { time_spent: 3600 }],
    ["log_work", { time_spent: "1h", ticket: 7 }],
  ],
  [
    ["list_boards", { board_id: "5" }],
    ["list_sprints", { board_id: "5" }],
  ],
  [
    ["schedule_message", { text: "hello" }],
    ["send_message", { text: "hello" }],
  ],
  [
    ["add_employee", { email: "a@b.c" }],
    ["add_guest", { email: "a@b.c" }],
  ],
  [
    ["put_file", { path: "a", description: "mine" }],
    ["put_file", { path: "a", text: "mine" }],
  ],
])("%j may mean something else, unlike %j", (doubtful, plain) => {
  expect([isMended(doubtful), isMended(plain)]).toEqual([false, true]);
});

test("a listing of some things, or of others, is no answer to a call for all", () => {
  const mended = (path, summary) => {
    const contract = {
      form: "argv",
      commands: [group(""), leaf(path, summary), leaf("prune", "Drop old keys")],
    };
    const bundle = bundleFrom([], new Map([["lingo", contract]]));
    return ["list", "keys"].filter((word) => decide(bundle, { argv: ["lingo", word] }).outcome === "rewrite");
  };
  expect(mended("missing", "List untranslated keys")).toEqual([]);
  expect(mended("overdue", "List late keys")).toEqual([]);
  expect(mended("awards", "Show progress towards awards")).toEqual([]);
  expect(mended("catalog", "List message keys")).toEqual(["list", "keys"]);
});
