import { expect, test } from 'vitest';
import { snippetsOf } from '../../app/sleep/cycle/snapshot.ts';
import { writingFilter } from '../../app/sleep/night/writing.ts';
import { findQuote } from '../../app/text/overlap.ts';
import { idsOf, startLull } from '../support/lull.ts';

// Model-written sentences, each with a word from its middle.
const SENTENCES = [
  ['Thai', 'วันนี้ฉันเดินไปตลาดตอนเช้าแล้วซื้อผักกับปลามาทำอาหารให้แม่', 'ตลาด'],
  ['Lao', 'ມື້ນີ້ຂ້ອຍຍ່າງໄປຕະຫຼາດຕອນເຊົ້າແລະຊື້ຜັກກັບປາມາແຕ່ງກິນໃຫ້ແມ່', 'ຕະຫຼາດ'],
  ['Khmer', 'ថ្ងៃនេះខ្ញុំដើរទៅផ្សារពេលព្រឹកហើយទិញបន្លែនិងត្រីមកធ្វើម្ហូបជូនម្តាយ', 'ផ្សារ'],
  ['Burmese', 'ဒီနေ့မနက်ကျွန်တော်ဈေးကိုလမ်းလျှောက်သွားပြီးအမေအတွက်ငါးနဲ့ဟင်းသီးဟင်းရွက်ဝယ်ခဲ့တယ်', 'လမ်းလျှောက်'],
];

test.each(SENTENCES)('a sentence in %s is writing, and something to think with', (_, sentence, word) => {
  expect(writingFilter(startLull().session.context())(sentence)).toBe(true);
  expect(snippetsOf(sentence)).toEqual([sentence]);
  expect(findQuote(word, sentence)).toBe(word);
});

test.each(SENTENCES)('search finds a word inside a sentence in %s', async (_, remark, query) => {
  const lull = startLull();
  const [{ id }] = await lull.dream();
  await lull.call('promote', { id, remark });
  expect(idsOf(await lull.call('search', { query }))).toEqual([id]);
  expect(await lull.call('search', { query: query + query })).toEqual([]);
});
