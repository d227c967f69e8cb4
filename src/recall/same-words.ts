import { stem } from '../store/search-stem.ts';

/** Forms of one word that no ending connects: irregular verbs, and the abbreviations that programmers use. */
const SAME_WORDS = `
  begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught choose/chose/chosen/choice
  draw/drew/drawn drive/drove/driven eat/ate/eaten feel/felt find/found freeze/froze/frozen give/gave/given
  grow/grew/grown hang/hung hide/hid/hidden hold/held keep/kept lose/lost make/made meet/met pay/paid run/ran
  rebuild/rebuilt rewrite/rewrote/rewritten sell/sold send/sent spend/spent stick/stuck take/took/taken teach/taught
  throw/threw/thrown write/wrote/written child/children index/indices fail/failure decide/decision
  app/application arg/argument async/asynchronous auth/authentication config/configuration db/database dep/deps/dependency
  dev/development dir/directory/folder doc/document/documentation env/environment js/javascript k8s/kubernetes
  lib/library msg/message param/parameter perf/performance pkg/package postgres/postgresql prod/production
  repo/repository spec/specification ts/typescript var/variable`;

let groups: string[][] | undefined;

/** The word's own term first, then those of its other forms. */
export function termsMeaning(word: string, term: string): string[] {
  if (!SAME_WORDS.includes(term.slice(0, -1))) return [term];
  groups ??= SAME_WORDS.split(/\s+/).map((group) => group.split('/'));
  const isThisWord = (form: string): boolean => form[0] === word[0] && form[1] === word[1] && stem(form) === term;
  return [...new Set([term, ...(groups.find((forms) => forms.some(isThisWord)) ?? []).map(stem)])];
}
