"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import type { ReviewQueue } from "@/lib/queries/review-queue.ts";
import { ActionBar } from "./action-bar.tsx";
import { Cleared } from "./cleared.tsx";
import type { ReviewList } from "./controller.ts";
import { assignDeed, nameOf, proposedOf, reviewDeed } from "./deeds.ts";
import { ItemList } from "./item-list.tsx";
import { ItemPane } from "./item-pane.tsx";
import { unsent } from "./outbox.ts";
import { QuestionPrompt } from "./prompt.tsx";
import { visible } from "./queue.ts";
import type { Rights } from "./rights.ts";
import { useCommands } from "./use-commands.ts";
import { useController } from "./use-controller.ts";

interface ReviewScreenProps extends ReviewQueue {
  list: ReviewList;
  may: Rights;
  /** Who can be assigned, the reader first. */
  people: string[];
  trends: Record<string, number[]>;
  /** Shown once the list is clear. */
  empty: Parameters<typeof Cleared>[0];
}

/** A list beside its evidence. Give it a `key` that changes with the list. */
export function ReviewScreen({
  items,
  total,
  list,
  may,
  people,
  trends,
  empty,
}: ReviewScreenProps): ReactNode {
  const controller = useController({ items, total });
  const state = controller.use();
  const commands = useCommands(controller, list, may);
  const saving = unsent.use() > 0;
  const { queue, asking, reading, more } = state;
  const item = visible(queue).find(({ id }) => id === queue.focus);
  // Until the server's list has caught up, it cannot say that there is something to publish.
  const waiting = new Set(items.flatMap(proposedOf).map(({ id }) => id));
  const approvedHere = queue.items.some(({ rules }) =>
    rules.some(({ id, status, edit }) => waiting.has(id) && status === "approved" && !edit),
  );

  return (
    <div aria-busy={saving} data-review className="flex min-h-0 flex-1 bg-panel">
      {item ? (
        <>
          <div
            className={clsx(
              "flex min-w-0 flex-col max-lg:flex-1 lg:w-[36%] lg:max-w-xl lg:border-r",
              reading && "max-lg:hidden",
            )}
          >
            <ItemList
              controller={controller}
              list={list}
              trends={trends}
              onApproveAll={may.decide ? commands.approveAll : undefined}
            />
          </div>
          <section
            aria-label="Selected"
            className={clsx("flex min-w-0 flex-1 flex-col", !reading && "max-lg:hidden")}
          >
            <ActionBar controller={controller} commands={commands} list={list} may={may} />
            <ItemPane
              key={item.id}
              item={item}
              picks={state.picks}
              onPick={may.decide ? commands.pick : undefined}
            />
          </section>
        </>
      ) : (
        <div className="m-auto">
          {more > 0 ? (
            <p className="p-12 text-muted">Fetching more…</p>
          ) : (
            <Cleared {...empty} publish={empty.publish || approvedHere} />
          )}
        </div>
      )}
      {asking && (
        <QuestionPrompt
          question={asking.question}
          subject={nameOf(asking.items)}
          people={people}
          onClose={() => controller.set({ asking: null })}
          review={(next) => controller.perform(reviewDeed(next, asking.items, list))}
          assign={(name) => controller.perform(assignDeed(name, asking.items, list, people[0] ?? ""))}
        />
      )}
    </div>
  );
}
