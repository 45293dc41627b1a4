import type { PairPlan } from './seed.ts';

const LONG_TITLE =
  'On the several reasons why the second attempt at anything takes longer than the first, with notes from the shed, the kitchen and the boat';
const LONG_WORD = 'Donaudampfschifffahrtsgesellschaftskapitänsmützenaufbewahrungsschrankschlüssel';
const SENTENCE = 'The second attempt is slower because by then one has seen what can go wrong with it. ';
const STEPS = [
  'A first stop on a long way round',
  'The lighthouse',
  'Timetables of 1962',
  'Ropes',
  'Fog signals',
];

export const AWKWARD_NOTES = {
  [`${LONG_TITLE}.md`]: `${SENTENCE.repeat(4)}\n`,
  [`Deep/in/a/tree/of/folders/${LONG_WORD}.md`]: `${LONG_WORD} ${SENTENCE.repeat(3)}\n`,
  ...Object.fromEntries(STEPS.map((step) => [`${step}.md`, 'One more step of the way.\n'])),
  '发酵的耐心.md':
    '面团在夜里慢慢发酵，急不得。温度低一点，时间长一点，味道反而更好。等待本身就是做面包的一道工序。\n',
  '厨房.md': '窗台上放着酵母和花盆。\n',
  '育苗笔记.md': '香菜的种子要三个星期才出芽。每天去翻土只会害了它，等待是唯一要做的事。\n',
  'صبر الخباز.md': 'العجين يحتاج إلى الانتظار طوال الليل، ولا ينفع معه الاستعجال (12 ساعة على الأقل).\n',
  'גינה.md': 'הזרעים נובטים לאט, ואין מה לעשות חוץ מלחכות. בערבית אומרים الانتظار, וזה כל הסוד.\n',
};

export const AWKWARD_PAIRS: PairPlan[] = [
  {
    notes: [
      `${LONG_TITLE}.md`,
      ...STEPS.map((step) => `${step}.md`),
      `Deep/in/a/tree/of/folders/${LONG_WORD}.md`,
    ],
    shared: 'second attempt',
  },
  { notes: ['发酵的耐心.md', '厨房.md', '育苗笔记.md'], shared: '等待' },
  { notes: ['صبر الخباز.md', 'גינה.md'], shared: 'الانتظار', lane: 'near' },
];
