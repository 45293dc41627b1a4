import { denseCosine } from '../../text/dense-vectors.ts';

// Tells an idea from filler by examples of each, so that it holds for any wording, and in any language that the
// model knows. The examples are model-written. Changing one has every folder embedded again.

export const EXAMPLES = {
  ideas: [
    'People protect what they helped to make, so let them take part early.',
    'A small habit that is kept every day does more than a large effort made once.',
    'Systems fail where nobody is responsible for the seam between their parts.',
    'The cost of a mistake grows with the time that it stays unnoticed.',
    'Trust is built slowly by keeping promises, and lost at once by breaking one.',
    'When a measure is rewarded, behaviour bends toward the measure and away from the goal.',
    'Constraints make creative work easier, because they remove most of the choices.',
    'Understanding comes from explaining a thing in your own words, not from rereading it.',
    'Prices carry knowledge that no single planner could gather.',
    'A cache trades freshness for speed, so every reader must tolerate stale data.',
    'Species that depend on one food are the first to suffer when the climate shifts.',
    'Power tends to gather wherever information is scarce and exit is hard.',
  ],
  filler: [
    'Thanks to everyone who read drafts of this post and sent their comments.',
    'See also the other pages on this topic, and the links below for more.',
    'Here is a list of interesting articles, tools and resources that I found.',
    'Today I worked on the project a bit, and tomorrow I will do some more.',
    'Had a call with the team this morning, and then went out for lunch.',
    'This page is a work in progress and was last updated in March.',
    'I want to write more about this at some point, but I am not sure when.',
    'Click the button in the menu, then run the following command to install it.',
    'Fixed a bug and updated the version in the latest release.',
    'As you can see in the example above, this is what it looks like.',
    'That was really great, and I am so happy with how it went.',
    'Subscribe to the newsletter, or follow me and get in touch by email.',
  ],
};

/** The weight of being like one kind of filler in particular, beside being like filler on the whole. */
const CLOSEST_FILLER = 0.45;

type Vector = ArrayLike<number>;

/** Given the examples' vectors, measures a sentence: about 0.1 for a plain lesson, and -0.4 for thanks. */
export function substanceBy(
  examples: Readonly<Record<keyof typeof EXAMPLES, readonly Vector[]>>,
): (sentence: Vector) => number {
  return (sentence) => {
    const cosines = (vectors: readonly Vector[]): number[] =>
      vectors.map((each) => denseCosine(each, sentence));
    const [ideas, filler] = [cosines(examples.ideas), cosines(examples.filler)];
    return mean(ideas) - mean(filler) - CLOSEST_FILLER * Math.max(...filler);
  };
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
