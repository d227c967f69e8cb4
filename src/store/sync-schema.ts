export const SYNC_SCHEMA: string = '';
