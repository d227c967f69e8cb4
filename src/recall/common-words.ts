/** What is known of words before any memory is read. A young project has too few records to tell this by itself. */

/** Grammar. Words that are also names in code (`die`, `con`, `os`, `com`) are left out of the other languages' lists. */
const FUNCTION_WORDS = [
  `a about after again all also am an and any are aren as at be because been before being both but by can cannot could
  couldn d did didn do does doesn doing don done down each for from had has hasn have haven having he her here him his
  how i if im in into is isn it its just ll m me more most much my no nor not now of off on once one only or other our
  out over re s same she should shouldn so some something such t than that the their them then there these they this
  those through to too under until up us ve very was wasn we were weren what when where whether which while who whom why
  will with won would wouldn you your`,
  `aber auch auf aus bei bitte das dass dem den der des diese dieser ein eine einen einer fur haben hat ich ist kann mit
  nach nicht noch oder sich sie sind statt und uns von warum welche wenn wie wir wird wurde zu zum zur`,
  `al como cual cuando de del donde el ella en era es esta este esto fue hay hemos la las lo los nos para pero por porque
  que se su un una y ya ao da das dos e em foi isso nao nosso ou uma che di il non perche`,
  `au aux avec avons ce cette dans des du est et etait il je l le les mais ne nous pas pour pourquoi qu quel qui sont sur
  une vous`,
  `а бы был была были было в во вместо вот все где да для до если есть же за зачем и из или к как какои когда ли мне мы
  на нам нас не нет но о от по почему при с со так там то ты у уже что чтобы это этот я`,
].join(' ');

/** Said in every project, so sharing them does not make a prompt and a memory be about the same thing. */
const EVERYDAY_WORDS = `
  above actually add address agree ahead already always amazing analysis another anything anyway apply approach ask
  away awesome back bad begin below best better big bit branch brilliant broken bug build call came careful carefully
  case cause change check choice choose chose chosen clean code com come comment commit conclusion continue cool
  correct couple create current debug decide decision delete diagnose different double draft easy else end enough
  error even ever everything exactly example excellent explain fail feature feedback figure file find fine finish
  first fix follow found further future gave get git github give go gone good got great happen hello help hey hi hmm
  however http https idea implement include indeed instead interesting investigate issue keep kind know last later
  latest least leave less let like line lint little look lot lovely made main make many maybe mean merge might mind
  move must need never new next nice nope nothing oh ok okay old open overview part pass perfect perhaps pick plan
  please point possible pr pretty probably problem proceed project properly pull push put question quick quickly quite
  raise rather read ready really reason recommend recommendation remember remove repo review right root run said say
  see seem set several show simple since small solution solve soon sorry sort sound start step still stuff suggest
  suggestion summary sure take task tell test thank thing think though thought time today told took try two understand
  update use wait want way well went whole without wonder work worth write wrong www yeah yep yes yet`;

/** Chinese particles and pronouns, and Japanese grammar, which is written in hiragana. */
const UNSPACED_GRAMMAR = /[的了吗嗎呢吧啊什怎么麼我你他她它们們这這那是请請\u3041-\u3096]/;

const GRAMMAR = ` ${FUNCTION_WORDS} `.replaceAll('\n', ' ');
const EVERYDAY = ` ${EVERYDAY_WORDS} `.replaceAll('\n', ' ');

export function isFunctionWord(word: string): boolean {
  return GRAMMAR.includes(` ${word} `) || UNSPACED_GRAMMAR.test(word);
}

export function isEverydayWord(word: string): boolean {
  const root = word.replace(/(?:ing|e[sd]|s)$/, '');
  const forms = [word, root, `${root}e`, root.replace(/(.)\1$/, '$1')];
  return /^\d{1,2}$/.test(word) || forms.some((form) => EVERYDAY.includes(` ${form} `));
}
