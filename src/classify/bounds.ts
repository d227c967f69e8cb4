/** How much of a call an observation keeps. */

export const TITLE_LENGTH = 140;
export const EXCERPT_LENGTH = 1200;
export const COMMAND_LENGTH = 400;
export const MAX_FILES = 12;
export const MAX_TESTS = 20;
