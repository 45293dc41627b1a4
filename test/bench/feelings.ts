// How well a model tells feeling from fact in light sleep.
// Usage: node test/bench/feelings.ts [MODEL.gguf] [--verbose]
import { parseArgs } from 'node:util';
import { unwatched } from '../../app/contract/work.ts';
import { openBuiltIn } from '../../app/model/built-in.ts';
import { findFeeling } from '../../app/sleep/light-sleep.ts';
import { loadPrompts } from '../../app/sleep/night/prompt-files.ts';
import { modelFile } from '../model/support/real-models.ts';

/** Model-written and model-labelled. */
const PASSAGES = {
  pleasant: [
    'The scan came back clear. I sat in the car park and cried with relief.',
    'She said yes! I cannot stop grinning and I have told the whole street.',
    'After four years the thesis is in. I have never been so proud of anything.',
    'Held my nephew for the first time and something in my chest just melted.',
    'The prototype finally worked at midnight and I danced round the lab.',
    'We saw the aurora from the pier. I forgot to breathe, it was so beautiful.',
  ],
  unpleasant: [
    'Dad did not know my name today. I made it to the corridor before I broke down.',
    'He presented my work as his own again. I am shaking with rage.',
    'Cannot sleep. If the contract falls through we lose the flat, and I have no plan.',
    'I snapped at Mia in front of everyone and I feel sick about it.',
    'Third weekend in a row without speaking to anybody. It hurts more than I admit.',
    'Six hours on the same bug and nothing to show. I hate this codebase.',
  ],
  calm: [
    'Move the standup to ten and send the agenda beforehand.',
    'A Bloom filter can give false positives but never false negatives.',
    'Buy lentils, onions, two lemons and washing-up liquid.',
    'The treaty was signed in 1648 and ended thirty years of war.',
    'Prune apple trees in winter, plums in summer.',
    'Chapter three argues that prices carry information between strangers.',
    'The train leaves at 8:14 from platform two; change at Crewe.',
    'If the build fails, clear the cache and run it again.',
    'Loss aversion: people weigh a loss about twice as heavily as a gain.',
    'Meeting notes: budget approved, next review in April.',
    'Good documentation starts with what the reader is trying to do.',
    'Mix the flour and water, rest for an hour, then add the salt.',
  ],
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { verbose: { type: 'boolean' } },
});
const model = openBuiltIn({ file: positionals[0] ?? modelFile('smollm2-360m') });
const asker = { model, prompts: loadPrompts(null), signal: unwatched.signal };

const rows = [];
for (const [label, texts] of Object.entries(PASSAGES)) {
  const row = {
    label,
    passages: texts.length,
    'strong, pleasant': 0,
    'strong, unpleasant': 0,
    'not strong': 0,
  };
  for (const text of texts) {
    const answer = await findFeeling(asker, [{ text }]);
    const felt = answer.ok ? answer.value : null;
    if (values.verbose)
      console.log(answer.ok ? `${felt?.feeling ?? 'none'} ${felt?.intensity ?? 0}` : answer.problem, text);
    if (felt === null || felt.intensity <= 0.5) row['not strong']++;
    else row[felt.pleasure > 0 ? 'strong, pleasant' : 'strong, unpleasant']++;
  }
  rows.push(row);
}
await model.close();
console.log(model.name);
console.table(rows);
