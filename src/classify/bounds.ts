/** How much of a call an observation keeps. */

export const TITLE_LENGTH: number = 140;
export const EXCERPT_LENGTH: number = 1200;
export const COMMAND_LENGTH: number = 400;
export const MAX_FILES: number = 12;
export const MAX_TESTS: number = 20;
