import {
  BookOpen,
  ChartColumn,
  FlaskConical,
  Inbox,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  Package,
  Scale,
  Settings,
  Upload,
  Wrench,
} from "lucide-react";

interface PageLink {
  label: string;
  href: string;
  icon: LucideIcon;
  keys: string;
  /** Another path that belongs under it. */
  also?: string;
}

export const SECTIONS: { title: string | null; pages: PageLink[] }[] = [
  {
    title: null,
    pages: [
      { label: "Overview", href: "/", icon: ChartColumn, keys: "g o" },
      { label: "Triage", href: "/triage", icon: Inbox, keys: "g t" },
      { label: "Catalog", href: "/catalog", icon: BookOpen, keys: "g c", also: "/patterns" },
    ],
  },
  {
    title: "Design",
    pages: [
      { label: "Rules", href: "/rules", icon: ListChecks, keys: "g r" },
      { label: "Playground", href: "/playground", icon: FlaskConical, keys: "g p" },
      { label: "Trials", href: "/trials", icon: Scale, keys: "g x" },
      { label: "Releases", href: "/releases", icon: Package, keys: "g v" },
    ],
  },
  {
    title: "Workspace",
    pages: [
      { label: "Tools", href: "/tools", icon: Wrench, keys: "g l" },
      { label: "Sessions", href: "/sessions", icon: MessagesSquare, keys: "g s" },
      { label: "Imports", href: "/imports", icon: Upload, keys: "g i" },
      { label: "Settings", href: "/settings", icon: Settings, keys: "g ," },
    ],
  },
];

export const PAGES = SECTIONS.flatMap((section) => section.pages);
