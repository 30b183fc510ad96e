import { AppRouterContext } from "next/dist/shared/lib/app-router-context.shared-runtime";
import {
  PathnameContext,
  SearchParamsContext,
} from "next/dist/shared/lib/hooks-client-context.shared-runtime";
import { createElement } from "react";
import { prerender } from "react-dom/static";

const PAGES = import.meta.glob("../../app/*dashboard*/**/page.tsx");

/** A page's HTML, with no server. The test must mock `app/context.ts`. */
export async function renderPage(url) {
  const { pathname, searchParams } = new URL(url, "http://sancho");
  const [, list, id] = pathname.split("/");
  const name = list === "releases" ? "number" : "id";
  const file = ["../../app/(dashboard)", list, id && `[${name}]`, "page.tsx"].filter(Boolean).join("/");
  const page = await (await PAGES[file]()).default({
    params: { [name]: id },
    searchParams: Object.fromEntries(searchParams),
  });
  const tree = [
    [AppRouterContext, {}],
    [PathnameContext, pathname],
    [SearchParamsContext, searchParams],
  ].reduce((inner, [context, value]) => createElement(context, { value }, inner), page);
  const { prelude } = await prerender(tree, { progressiveChunkSize: Infinity });
  return (await new Response(prelude).text()).replaceAll("<!-- -->", "");
}

export const partsOf = (html, pattern) => [...html.matchAll(pattern)].map(([part]) => part);

export const figuresIn = (html) =>
  [...html.matchAll(/<data value="([^"]*)" data-figure="(\w+)"/g)].map(([, value, name]) => ({
    name,
    value: Number(value),
  }));

export const rowsIn = (html) => partsOf(/<tbody.*?<\/tbody>/s.exec(html)?.[0] ?? "", /<tr.*?<\/tr>/gs);

const ANCHOR = /<a [^>]*href=.*?<\/a>/gs;
const hrefOf = (anchor) =>
  /href="([^"]*)"/.exec(anchor)[1].replaceAll("&amp;", "&").replaceAll("&#x27;", "'");

/** Each figure that a click follows, with its link: the one around it, or else its table row's first. */
export function linkedFigures(html) {
  const rows = rowsIn(html).map((row) => [row, row.replace(ANCHOR, "")]);
  return [...partsOf(html, ANCHOR).map((anchor) => [anchor, anchor]), ...rows].flatMap(([link, text]) =>
    figuresIn(text).map((figure) => ({ ...figure, href: hrefOf(link) })),
  );
}
