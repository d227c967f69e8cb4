const GRAMMAR =
  'a about above after again all also an and another any anything are as at back be because been before being below both but by can could did do does doing each else even everything few first for from get go going got had has have here how i if in into is it its just last let like ll many may me might more most much must my need new next no not nothing now of off ok okay on one only or other our out over please re really s same see should so some something still sure t than that the their them then there these they thing things think this those three through to too two up us use using ve very want was way we well were what when where whether which while who why will with would yes yet you your d m don doesn didn isn';
/** Words that any answer could have in its title. */
const ANY_ANSWER =
  'actually codebase exploration around comment comments commit commits detailed document everything investigation level list pr push pushed structure thoughts added addressed already analysis answer approach assessment background based better bottom breakdown cause change changed changes check checks clean clear code complete completed comprehensive conclusion context continue correct correctly created current currently details done enough error errors excellent executive explanation file files final find finding findings fine fix fixed fixes following found full good great green happened happening help idea implement implementation implemented information issue issues key know line look looking looks made main make makes option options overview pass passed passes passing perfect picture place plan point points problem problems proposal proposed question quick ready recommendation recommendations recommended report response result results review right root run said sense solution state status step steps successfully suggested suggestions summarize summary task tasks test tests thorough tl dr try understand understanding update updated verdict work worked working works ' +
  'resumen resumo résumé zusammenfassung übersicht riepilogo conclusión análisis analyse solución lösung итог итоги обзор вывод причина решение 요약 개요 결론 원인';
const ANY_ANSWER_UNSPACED =
  /总结|總結|概述|概要|摘要|结论|結論|分析|原因|问题|問題|解决方案|解決策|根本|好的|完成|まとめ|สรุป/g;

const COMMON_WORDS = new Set(`${GRAMMAR} ${ANY_ANSWER}`.split(' '));

/** The words of a phrase that could tell it from another answer's title, in lower case. */
export function topicWords(phrase: string): string[] {
  const words = phrase
    .toLowerCase()
    .replace(ANY_ANSWER_UNSPACED, ' ')
    .split(/[\s,;:!?()"'&+…/]+/);
  return words.filter((word) => !COMMON_WORDS.has(word) && !/^[\d.#~%-]*$/.test(word));
}
