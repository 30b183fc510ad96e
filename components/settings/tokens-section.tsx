"use client";

import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import type { Scope } from "@/lib/services/team/roles.ts";
import type { Token } from "@/lib/services/team/tokens.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Checkbox, Field, Input, optionsOf, Select } from "../ui/field.tsx";
import { formatDate } from "../ui/format.ts";
import { Panel } from "../ui/panel.tsx";
import { Time } from "../ui/time.tsx";
import { Row } from "./row.tsx";
import { type Secret, ShownOnce } from "./shown-once.tsx";

const SCOPE_WORDS: Record<Scope, [label: string, meaning: string]> = {
  ingest: ["Send calls", "import logs, and report decisions"],
  bundles: ["Read bundles", "all that a runtime needs to enforce rules"],
  read: ["Read", "the catalog and its evidence"],
  triage: ["Triage", "read, triage patterns and propose rules, as a coding agent needs"],
  manage: ["Manage", "whatever your role allows"],
};

function TokenRow({ id, name, ending, scopes, maker, usedAt, expiresAt }: Token): ReactNode {
  return (
    <Row
      title={
        <>
          {name}
          {scopes.map((scope) => (
            <Badge key={scope}>{SCOPE_WORDS[scope][0]}</Badge>
          ))}
        </>
      }
      detail={
        <>
          <span className="font-mono">…{ending}</span> · {maker} ·{" "}
          {usedAt ? (
            <>
              used <Time value={usedAt} />
            </>
          ) : (
            "never used"
          )}
          {expiresAt && ` · good until ${formatDate(new Date(expiresAt))}`}
        </>
      }
    >
      <FormDialog
        title={`Revoke ${name}?`}
        description="Whatever uses this token is refused from now on."
        submit="Revoke"
        danger
        trigger={
          <Button size="sm" aria-label={`Revoke ${name}`}>
            Revoke
          </Button>
        }
        onSubmit={() => api("DELETE /tokens/{id}", { id })}
      />
    </Row>
  );
}

/** `scopes` are those that the reader's role can give. */
export function TokensSection({ tokens, scopes }: { tokens: Token[]; scopes: Scope[] }): ReactNode {
  const [secret, setSecret] = useState<Secret | null>(null);
  const create = async (form: FormData): Promise<void> => {
    const made = await api("POST /tokens", {
      name: String(form.get("name")),
      scopes: form.getAll("scope") as Scope[],
      days: Number(form.get("days")) || undefined,
    });
    setSecret({ title: `The token ${made.name}`, use: "Set it as SANCHO_TOKEN.", text: made.secret });
  };
  const createDialog = (
    <FormDialog
      title="New token"
      submit="Make token"
      trigger={
        <Button size="sm" variant="primary">
          <Plus /> New token
        </Button>
      }
      onSubmit={create}
    >
      <Field label="Name" hint="Where it will be used, such as CI.">
        <Input name="name" autoComplete="off" maxLength={100} required />
      </Field>
      <fieldset className="flex flex-col">
        <legend className="mb-1 font-medium text-xs">Scopes</legend>
        {scopes.map((scope) => (
          <Checkbox
            key={scope}
            name="scope"
            value={scope}
            label={
              <span>
                {SCOPE_WORDS[scope][0]}
                <span className="text-muted">: {SCOPE_WORDS[scope][1]}</span>
              </span>
            }
          />
        ))}
      </fieldset>
      <Field label="Expires">
        <Select name="days">
          <option value="">Never</option>
          {optionsOf({ 30: "In 30 days", 90: "In 90 days", 365: "In 365 days" })}
        </Select>
      </Field>
    </FormDialog>
  );
  return (
    <Panel
      title="Tokens"
      description="A token acts for whoever made it, and never does more than their present role allows."
      actions={createDialog}
      flush
    >
      {tokens.length === 0 ? (
        <EmptyState icon={<KeyRound />} title="No tokens yet">
          The command line, runtimes and scripts each need one to reach this dashboard.
        </EmptyState>
      ) : (
        <ul className="divide-y">
          {tokens.map((token) => (
            <TokenRow key={token.id} {...token} />
          ))}
        </ul>
      )}
      <ShownOnce secret={secret} onClose={() => setSecret(null)} />
    </Panel>
  );
}
