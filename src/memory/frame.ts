/** The element in which recall hands memories to a model, and which capture therefore takes out again. */
export const MEMORY_ELEMENT: string = 'jotkeep-memory';
