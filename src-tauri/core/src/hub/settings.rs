super::calls::calls! {}
