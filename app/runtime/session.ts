import { closeSync, existsSync, openSync, writeFileSync } from 'node:fs';
import type { Context } from '../actions/context.ts';
import { LullError } from '../contract/errors.ts';
import { chosenFolders, foldersMeant } from '../home/chosen-folders.ts';
import { explained, prepareHome, type Home } from '../home/data-folder.ts';
import { isHeldOpen, removeFile } from '../home/files.ts';
import { readSettings } from '../home/settings-file.ts';
import { assertSound, identityOf, isCorruption, isLost, recoverJournal } from '../journal/backups.ts';
import { openJournal } from '../journal/open.ts';
import type { Journal } from '../journal/sql.ts';
import { addNotice } from '../journal/upkeep/status.ts';

/** One process's hold on the data folder. */
export interface Session {
  /** The connection, opened on first use and again when another process has restored the journal. */
  readonly journal: () => Journal;
  /** Reads the settings afresh. `folders` stands in for those in the settings. */
  readonly context: (folders?: readonly string[]) => Context;
  /** Runs work that uses the journal. If that proves damaged it is restored and the work is tried once more. */
  readonly guard: <T>(work: () => T | Promise<T>) => Promise<T>;
  readonly close: () => void;
}

export function openSession(home: Home, now: () => number = Date.now): Session {
  let connection: Journal | null = null;
  let identity: bigint | undefined;

  /** Windows cannot set a damaged journal aside while it is open. This file asks every process to let go of it. */
  const damageMark = `${home.journalFile}.suspect`;

  function close(): void {
    connection?.close();
    connection = null;
  }

  function connect(): Journal {
    // SQLite gives its side files the mode of the journal itself. Opening an existing one here would drop its locks.
    if (identityOf(home.journalFile) === undefined) closeSync(openSync(home.journalFile, 'a', 0o600));
    identity = identityOf(home.journalFile);
    return (connection = openJournal(home.journalFile));
  }

  function setAsideAndRestore(): string {
    try {
      const message = recoverJournal(home, now());
      removeFile(damageMark);
      return message;
    } catch (error) {
      if (!isHeldOpen(error)) throw error;
      writeFileSync(damageMark, '');
      throw new LullError(
        'The journal is damaged, and another program has it open. If that is Lull, it restores a backup within a minute; otherwise close it. Then try again.',
      );
    }
  }

  function recover(): Journal {
    close();
    const restoredByAnother = identity !== identityOf(home.journalFile);
    if (restoredByAnother) return connect();
    const message = setAsideAndRestore();
    const restored = connect();
    addNotice(restored, message, now());
    return restored;
  }

  function open(): Journal {
    close();
    prepareHome(home);
    identity = identityOf(home.journalFile);
    if (isLost(home)) return recover();
    try {
      const opened = connect();
      if (existsSync(damageMark)) {
        assertSound(opened);
        removeFile(damageMark);
      }
      return opened;
    } catch (error) {
      if (isCorruption(error)) return recover();
      throw error;
    }
  }

  function journal(): Journal {
    try {
      const isCurrent = identity === identityOf(home.journalFile) && !existsSync(damageMark);
      return connection && isCurrent ? connection : open();
    } catch (error) {
      throw explained(error, home);
    }
  }

  /** The note index is SQLite too, so the error alone does not say which file is damaged. */
  function isJournalDamaged(): boolean {
    try {
      assertSound(journal());
      return false;
    } catch (error) {
      return isCorruption(error);
    }
  }

  async function guard<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      try {
        return await work();
      } catch (error) {
        if (!isCorruption(error) || !isJournalDamaged()) throw error;
        recover();
        return await work();
      }
    } catch (error) {
      throw explained(error, home);
    }
  }

  function context(folders?: readonly string[]): Context {
    const settings = readSettings(home.settingsFile);
    return {
      home,
      journal: journal(),
      settings,
      folders: folders ? foldersMeant(settings, folders) : chosenFolders(settings),
      now,
    };
  }

  return { journal, context, guard, close };
}
