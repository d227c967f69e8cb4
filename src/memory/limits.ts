const MIB = 1024 * 1024;

/** Input past these is refused. Each is far above anything seen in real use. */
export const LIMITS = {
  /** One hook payload, or one line of a transcript or an export. */
  rowBytes: 64 * MIB,
  /** Brackets within brackets, in JSON. */
  nesting: 200,
  /** One prompt, response or note. */
  textLength: 8 * MIB,
  settingsBytes: 4 * MIB,
} as const;

export const ROW_TOO_LARGE: string = `larger than ${LIMITS.rowBytes / MIB} MiB`;
