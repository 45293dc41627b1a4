import { z } from 'zod';

// The page's content policy forbids the `new Function` that zod would try as each schema is made.
z.config({ jitless: true });
