export const K = {
  indexLinks: 6, indexWords: 2, labelUsers: 5, labelShare: 0.8, datedPass: 0.3, indexPass: 0.3, labelPass: 0.3,
  reachPower: 0.15, hubLeast: 10, hubTimes: 3, hubPower: 0.25, fullWords: 12, fullPower: 0.5, datedFit: 0.3, indexFit: 0.4, labelFit: 0.7,
  refPower: 1, wordPower: 1.5, refBridge: 2, phraseBridge: 0.8, lengthPower: 0.25, chance: 0.05,
  neighbour: 0.5, tag: 0.3, unwritten: 0.3, source: 0.5, mention: 1.5, oneWord: 1, likeness: 3, bridge: 0.3,
  partners: 8, starts: 300, crowd: 0.97, closest: 7, mentionPower: 1, keyPower: 0.3, countPower: 0.5, rareName: 2, second: 2,
  topicPrior: 0.25, topicFull: 0.4, topicPower: 0.7, usualWords: 30, degPower: 0.2, longPower: 0.2, bare: 0.6, fullPassage: 4, lone: 0.5,
  unbridged: 0.1, tiny: 20, fullBridge: 1.3, gatePower: 1.5,
};
