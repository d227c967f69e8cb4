/** A finished call as a hook or a transcript tells of it. Each leaves out something that the other has. */
export interface ToolUse {
  id: string;
  tool: string;
  input: unknown;
  /** The tool's own result. A subagent's transcript has none. */
  result?: unknown;
  /** What the model was told. A hook has it only for a failure. */
  text?: string;
  failed: boolean;
  /** The host said, other than in the text, that the call was denied or interrupted. */
  refused?: boolean;
  /** What the user typed in refusing, where the host gave it with no words of its own. */
  feedback?: string;
  inSubagent: boolean;
}
