"use client";

import { Ellipsis, UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, type RouteInput } from "@/lib/api/client.ts";
import type { Invitation } from "@/lib/services/team/invitations.ts";
import type { Person } from "@/lib/services/team/people.ts";
import { ROLES, type Role } from "@/lib/services/team/roles.ts";
import { Badge } from "../ui/badge.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Choose } from "../ui/choose.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Input, optionsOf, Select } from "../ui/field.tsx";
import { formatDate } from "../ui/format.ts";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { Panel } from "../ui/panel.tsx";
import { useAction } from "../ui/use-action.ts";
import { capitalize } from "../ui/words.ts";
import { Row } from "./row.tsx";
import { type Secret, ShownOnce } from "./shown-once.tsx";

const ROLES_EXPLAINED =
  "Viewers read. Triagers also import and propose, architects approve and publish, and admins manage the team.";

const ROLE_OPTIONS = optionsOf(Object.fromEntries(ROLES.map((role) => [role, capitalize(role)])));

function PersonRow({
  person,
  mine,
  onReset,
}: {
  person: Person;
  mine: boolean;
  onReset(): Promise<void>;
}): ReactNode {
  const { id, name, email, role } = person;
  const { run } = useAction();
  const [removing, setRemoving] = useState(false);
  const give = (to: Role, seen: Role): Promise<Person> => api("PATCH /people/{id}", { id, role: to, seen });
  return (
    <Row
      title={
        <>
          {name} {mine && <Badge>You</Badge>}
        </>
      }
      detail={email}
    >
      <Choose
        aria-label={`Role of ${name}`}
        className="w-28"
        value={role}
        onChoose={(chosen) =>
          run(() => give(chosen as Role, role), {
            done: (changed) => `${name} is now ${changed.role}`,
            undo: mine ? undefined : (changed) => give(role, changed.role),
          })
        }
      >
        {ROLE_OPTIONS}
      </Choose>
      <Menu
        trigger={
          <IconButton label={`More for ${name}`}>
            <Ellipsis />
          </IconButton>
        }
      >
        <MenuItem onSelect={() => run(onReset)}>Make a password link</MenuItem>
        <MenuItem danger onSelect={() => setRemoving(true)}>
          Remove
        </MenuItem>
      </Menu>
      <FormDialog
        title={`Remove ${name}?`}
        description="They are signed out and their tokens stop working. What they did stays in the history."
        submit="Remove"
        danger
        open={removing}
        onOpenChange={setRemoving}
        onSubmit={() => api("DELETE /people/{id}", { id })}
      />
    </Row>
  );
}

function InvitationRow({ id, email, role, reset, author, expiresAt }: Invitation): ReactNode {
  const { run, busy } = useAction();
  return (
    <Row
      title={
        <>
          {email} <Badge>{reset ? "New password" : capitalize(role)}</Badge>
        </>
      }
      detail={`From ${author} · good until ${formatDate(new Date(expiresAt))}`}
    >
      <Button
        size="sm"
        busy={busy}
        onClick={() =>
          run(() => api("DELETE /invitations/{id}", { id }), { done: "The link no longer works" })
        }
      >
        Revoke
      </Button>
    </Row>
  );
}

export function PeopleSection({
  people,
  invitations,
  me,
}: {
  people: Person[];
  invitations: Invitation[];
  me: string;
}): ReactNode {
  const [secret, setSecret] = useState<Secret | null>(null);
  const invite = async (input: RouteInput<"POST /invitations">): Promise<void> => {
    const { email, link } = await api("POST /invitations", input);
    setSecret({
      title: `The link for ${email}`,
      use: "Send it to them; it works once, within seven days.",
      text: new URL(link, location.origin).href,
    });
  };
  const inviteDialog = (
    <FormDialog
      title="Invite someone"
      description="Sancho sends no mail: you get a link to pass on."
      submit="Make link"
      trigger={
        <Button size="sm" variant="primary">
          <UserPlus /> Invite
        </Button>
      }
      onSubmit={(form) => invite({ email: String(form.get("email")), role: form.get("role") as Role })}
    >
      <Field label="Email">
        <Input name="email" type="email" autoComplete="off" required />
      </Field>
      <Field label="Role" hint={ROLES_EXPLAINED}>
        <Select name="role">{ROLE_OPTIONS}</Select>
      </Field>
    </FormDialog>
  );
  return (
    <>
      <Panel title="People" description={ROLES_EXPLAINED} actions={inviteDialog} flush>
        <ul className="divide-y">
          {people.map((person) => (
            <PersonRow
              key={person.id}
              person={person}
              mine={person.id === me}
              onReset={() => invite({ email: person.email, reset: true })}
            />
          ))}
        </ul>
      </Panel>
      {invitations.length > 0 && (
        <Panel
          title="Invitations"
          description="Links that nobody has used yet. Inviting someone again replaces theirs."
          flush
        >
          <ul className="divide-y">
            {invitations.map((invitation) => (
              <InvitationRow key={invitation.id} {...invitation} />
            ))}
          </ul>
        </Panel>
      )}
      <ShownOnce secret={secret} onClose={() => setSecret(null)} />
    </>
  );
}
