import type { ReactNode } from "react";
import { AloneNotice } from "@/components/settings/alone-notice.tsx";
import { AuditTable } from "@/components/settings/audit-table.tsx";
import { CatalogSection } from "@/components/settings/catalog-section.tsx";
import { ModelSection } from "@/components/settings/model-section.tsx";
import { PeopleSection } from "@/components/settings/people-section.tsx";
import { ProjectsTable } from "@/components/settings/projects-table.tsx";
import { TokensSection } from "@/components/settings/tokens-section.tsx";
import { WebhookSection } from "@/components/settings/webhook-section.tsx";
import { buttonClass } from "@/components/ui/button.tsx";
import { Code, CodeBlock } from "@/components/ui/code.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import { auditList } from "@/lib/queries/audit-list.ts";
import type { SearchParams } from "@/lib/queries/filter.ts";
import { projectList } from "@/lib/queries/project-list.ts";
import { signingKey } from "@/lib/queries/signing-key.ts";
import { getAdviser } from "@/lib/services/advice/settings.ts";
import { type Context, can, type Permission } from "@/lib/services/context.ts";
import { allPages } from "@/lib/services/page.ts";
import { getSettings } from "@/lib/services/settings/settings.ts";
import { listInvitations } from "@/lib/services/team/invitations.ts";
import { listPeople } from "@/lib/services/team/people.ts";
import { SCOPES, tokenPermissions } from "@/lib/services/team/roles.ts";
import { listTokens } from "@/lib/services/team/tokens.ts";
import { getWebhook } from "@/lib/services/webhook/settings.ts";

interface TabProps {
  context: Context;
  params: SearchParams;
}

async function General({ context }: TabProps): Promise<ReactNode> {
  const admin = can(context, "admin");
  return (
    <>
      {admin && <CatalogSection settings={await getSettings(context, {})} />}
      {admin && <WebhookSection {...(await getWebhook(context, {}))} />}
      {admin && <ModelSection {...(await getAdviser(context, {}))} />}
      <Panel
        title="Signing key"
        description={
          <>
            Every bundle is signed. A runtime that is given this public key, as <Code>SANCHO_BUNDLE_KEY</Code>
            , accepts no other's.
          </>
        }
      >
        <CodeBlock>{await signingKey(context)}</CodeBlock>
      </Panel>
      {admin && (
        <Panel
          title="Backup"
          description="One file with everything, the logs and the private signing key too, so keep it safe."
        >
          <div className="flex flex-wrap items-center justify-between gap-3">
            <p>
              Load it into an empty database of either kind with <Code>sancho restore FILE</Code>.
            </p>
            <a href="/api/v1/backup" download className={buttonClass({ size: "sm" })}>
              Download a backup
            </a>
          </div>
        </Panel>
      )}
    </>
  );
}

async function Projects({ context, params }: TabProps): Promise<ReactNode> {
  return (
    <>
      <p className="text-muted">
        A repository's worktrees, and folders with one git remote, count as one project. Select others to
        merge them. This changes what pages show, and no rule.
      </p>
      <ProjectsTable listing={await projectList(context, { params })} mayEdit={can(context, "decide")} />
    </>
  );
}

async function People({ context }: TabProps): Promise<ReactNode> {
  if (context.alone) return <AloneNotice />;
  const people = await allPages((page) => listPeople(context, page));
  const invitations = await allPages((page) => listInvitations(context, page));
  return (
    <PeopleSection
      people={people.sort((a, b) => a.name.localeCompare(b.name))}
      invitations={invitations.sort((a, b) => b.expiresAt.localeCompare(a.expiresAt))}
      me={context.actor.id}
    />
  );
}

async function Tokens({ context }: TabProps): Promise<ReactNode> {
  if (context.alone) return <AloneNotice />;
  const tokens = await allPages((page) => listTokens(context, page));
  return (
    <TokensSection
      tokens={tokens.sort((a, b) => b.createdAt.localeCompare(a.createdAt))}
      scopes={SCOPES.filter((scope) => tokenPermissions([scope], context.actor.permissions).length > 0)}
    />
  );
}

async function Audit({ context, params }: TabProps): Promise<ReactNode> {
  return <AuditTable listing={await auditList(context, { params })} />;
}

export const TABS: {
  id: string;
  label: string;
  needs: Permission;
  Body(props: TabProps): Promise<ReactNode>;
}[] = [
  { id: "general", label: "General", needs: "read", Body: General },
  { id: "projects", label: "Projects", needs: "read", Body: Projects },
  { id: "people", label: "People", needs: "admin", Body: People },
  { id: "tokens", label: "Tokens", needs: "account", Body: Tokens },
  { id: "audit", label: "Audit trail", needs: "admin", Body: Audit },
];
