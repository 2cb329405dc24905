UNKNOWN_CARD = '{ $word }' nie jest kartą
