import { field, textField } from '../shape.ts';

export interface Subagent {
  id: string;
  /** What it was last asked. */
  brief?: string;
}

/** The host's own agents have their job in their id. */
const HOSTS_OWN_ID = /^a(?:compact|prompt_suggestion|side_question|away_summary|session_memory|extract_memories)-/;
const HOSTS_OWN_BRIEF = /^(?:Warmup$|\[SUGGESTION MODE|Your task is to create a detailed summary of the conversation)/;

/** Whether it only warms a cache, suggests a prompt or writes a compaction's summary. */
export function isHostsOwn({ id, brief = '' }: Subagent): boolean {
  return HOSTS_OWN_ID.test(id) || HOSTS_OWN_BRIEF.test(brief);
}

/** Tells whose a subagent's row is. Before 2.0 they had no id and stood in the session's own file, interleaved. */
export class Sidechains {
  private readonly known = new Map<string | undefined, Subagent>();
  private latest: Subagent | undefined;

  subagentOf(row: unknown): Subagent | undefined {
    if (field(row, 'isSidechain') !== true) return undefined;
    const [agentId, uuid, parentUuid] = ['agentId', 'uuid', 'parentUuid'].map((name) => textField(row, name));
    const continued = agentId ? this.known.get(agentId) : parentUuid && (this.known.get(parentUuid) ?? this.latest);
    this.latest = continued || { id: agentId ?? uuid ?? 'sidechain' };
    this.known.set(agentId ?? uuid, this.latest);
    return this.latest;
  }
}
