type Json = Record<string, any>;
