export interface Exported {
  text: string;
  /** What the file leaves out, or why it is empty. */
  notes: string[];
}
